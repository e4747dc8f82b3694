// A whole game: the public table, and the secrets beside it.
#pragma once

#include "server/rules/table.hpp"

namespace tessera::rules {

struct Cup {
  std::string seed;
  std::optional<int> fixed_face;
  std::optional<std::string> face_salt;
};
BOOST_DESCRIBE_STRUCT(Cup, (), (seed, fixed_face, face_salt))

// Fixed when the game is created.
struct Seeds {
  std::string dice;
  std::string salts;  // Never opened: the plans' salts are derived from it.
  std::vector<Cup> cups;
  std::optional<int> weather;
  std::optional<std::string> weather_salt;
};
BOOST_DESCRIBE_STRUCT(Seeds, (), (dice, salts, cups, weather, weather_salt))

struct Seal {
  std::string effect;
  Choices choices;
  std::optional<Stop> when;
};
BOOST_DESCRIBE_STRUCT(Seal, (), (effect, choices, when))

// The secret side of a chit.
struct Hand {
  int face = 0;
  std::optional<Seal> seal;
};

struct SealedPlan {
  Plan plan;
  std::string salt;
  std::string hidden_salt;
};
BOOST_DESCRIBE_STRUCT(SealedPlan, (), (plan, salt, hidden_salt))

enum class Placed : std::uint8_t { ambush, camp, never };
constexpr auto names_of(Placed /*tag*/) { return name_list("ambush", "camp", "never"); }

struct Plans {
  Plan latest;
  std::optional<SealedPlan> sealed;
  int seals = 0;
  std::optional<Placed> placed;  // What everyone has been told of the hidden unit.
  bool opened = false;
};

struct Roll {
  Seat seat{};
  int number = 0;
  DiceSpec spec;
  std::optional<std::string> purpose;
  Throw thrown;
};
BOOST_DESCRIBE_STRUCT(Roll, (), (seat, number, spec, purpose, thrown))

// The dice of a random pick whose number of sides would betray a secret.
struct HiddenPick {
  int cup = 0;
  std::string effect;
  std::vector<Throw> throws;
};
BOOST_DESCRIBE_STRUCT(HiddenPick, (), (cup, effect, throws))

// Hashes only: neither an invite nor a key can be had from the store.
struct Lock {
  std::string invite;
  std::string key;
};

struct Secrets {
  Seeds seeds;
  Each<Seat, Lock> locks;
  std::array<Hand, cup_count> hands;
  Each<Army, std::vector<Unit>> units;
  Each<Seat, Plans> plans;
  std::map<int, Roll> rolls;  // Secret rolls not yet shown, by number.
  std::vector<HiddenPick> picks;
  std::map<std::string, RawJson> aids;  // Each aid's state, which only the aid can read.
};

struct State {
  Table table;
  Secrets secrets;

  Hand& hand(int cup) { return secrets.hands.at(static_cast<std::size_t>(cup)); }
  const Hand& hand(int cup) const { return secrets.hands.at(static_cast<std::size_t>(cup)); }
  const Cup& cup(int index) const { return secrets.seeds.cups.at(static_cast<std::size_t>(index)); }
};

}  // namespace tessera::rules
