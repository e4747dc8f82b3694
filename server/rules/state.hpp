// A whole game: the public table, and the secrets beside it.
#pragma once

#include "server/rules/aid_memory.hpp"
#include "server/rules/away.hpp"
#include "server/rules/pack.hpp"
#include "server/rules/table.hpp"

namespace tessera::rules {

struct Cup {
  std::string seed;
  std::optional<int> fixed_face;
  std::optional<std::string> face_salt;
};
TESSERA_FIELDS(Cup, (), (seed, fixed_face, face_salt))

// Fixed when the game is created.
struct Seeds {
  std::string dice;
  std::string salts;  // Never opened: the plans' salts are derived from it.
  std::vector<Cup> cups;
  std::optional<int> weather;
  std::optional<std::string> weather_salt;
};
TESSERA_FIELDS(Seeds, (), (dice, salts, cups, weather, weather_salt))

// The secret side of a chit.
struct Underside {
  int face = 0;
  std::optional<Seal> seal;
};

struct SealedPlan {
  Plan plan;
  std::string salt;
  std::string hidden_salt;
};
TESSERA_FIELDS(SealedPlan, (), (plan, salt, hidden_salt))

struct Plans {
  Plan latest;
  std::optional<SealedPlan> sealed;
  int seals = 0;
  std::optional<Placed> placed;  // What everyone has been told of the hidden unit.
  bool opened = false;
};

// The only dice that version 1 rolled.
struct PlainDice {
  int count = 1;
  int sides = 6;
  int modifier = 0;
};
TESSERA_FIELDS(PlainDice, (), (count, sides, modifier))

// What makes a roll a combat.
struct Fight {
  std::string combat;
  Choices choices;
  Seat side{};
  Texts notes;
  std::string counts;
};
TESSERA_FIELDS(Fight, (), (combat, choices, side, notes, counts))
TESSERA_SPARSE(Fight, "notes", "counts")

struct Roll {
  Seat seat{};
  int number = 0;
  std::optional<std::string> purpose;
  std::string dice;  // Its spec. Version 1 stored `spec` instead.
  Throw thrown;
  std::vector<Throw> more;  // The throws of a sum's later terms.
  std::optional<PlainDice> spec;
  std::optional<std::string> against;  // A spec.
  std::optional<std::string> table;
  std::optional<int> modifier;  // As it was sent. `dice` includes it.
  std::optional<Fight> fight;
};
TESSERA_FIELDS(Roll, (), (seat, number, purpose, dice, thrown, more, spec, against, table, modifier, fight))
TESSERA_SPARSE(Roll, "dice", "more")

// The dice of a random pick whose number of sides would betray a secret.
struct HiddenPick {
  int cup = 0;
  std::string effect;
  std::vector<Throw> throws;
};
TESSERA_FIELDS(HiddenPick, (), (cup, effect, throws))

struct Note {
  int number = 0;
  Seat seat{};
  Stop at;
  bool together = false;
  std::string words;
  std::string salt;
};
TESSERA_FIELDS(Note, (), (number, seat, at, together, words, salt))

// Hashes only: neither an invite nor a key can be had from the store.
struct Lock {
  std::string invite;
  std::string key;
};

struct Secrets {
  Seeds seeds;
  Each<Seat, Lock> locks;
  Each<Seat, Away> away;
  std::array<Underside, cup_count> undersides;
  Each<Army, std::vector<Unit>> units;
  EachPlayer<Plans> plans;
  std::map<int, Roll> rolls;  // Secret rolls not yet shown, by number.
  std::vector<HiddenPick> picks;
  Packs packs;
  std::vector<Note> notes;  // Those still sealed.
  std::map<std::string, AidMemory> aids;
};

struct State {
  Table table;
  Secrets secrets;

  Underside& underside(int cup) { return secrets.undersides.at(static_cast<std::size_t>(cup)); }
  const Underside& underside(int cup) const { return secrets.undersides.at(static_cast<std::size_t>(cup)); }
  const Cup& cup(int index) const { return secrets.seeds.cups.at(static_cast<std::size_t>(index)); }
};

}  // namespace tessera::rules
