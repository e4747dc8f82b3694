// What the server does for an effect beyond showing its wording: one class for each Mechanism.
#pragma once

#include <memory>

#include "server/rules/clock.hpp"
#include "server/rules/follow_up.hpp"
#include "server/rules/words.hpp"

namespace tessera::rules {

// An option of a chit that is still held.
struct Holding {
  const State& state;
  const Chit& chit;
  const Effect& effect;

  const Table& table() const { return state.table; }
  // The chit's seal if it is on this effect, or null.
  const Seal* seal() const {
    const auto& held = state.underside(chit.cup).seal;
    return held && held->effect == effect.id ? &*held : nullptr;
  }
  Army target() const { return side(effect.target, chit.army); }
};

// An effect that has been played and not cancelled. It is public, so it is given no secrets.
struct Active {
  const Table& table;
  const Chit& chit;
  const Effect& effect;
  const Play& play;

  Army target() const { return side(effect.target, chit.army); }
  Army victim() const { return other(chit.army); }
  int number(const std::string& name) const { return play.numbers.at(name); }
  std::string summary() const { return with_numbers(effect.summary, play.numbers); }
  bool just_played() const { return !earlier(table, play.at, table.at); }
};

struct Standing {
  Army on{};
  std::string text;
  std::string ends;
  std::vector<std::string> details;
};

using Numbers = std::map<std::string, int>;

class Mechanics {
 public:
  virtual ~Mechanics() = default;

  // Before it is played: the numbers for its wording, its own choices, and what else can be wrong with them.
  virtual Numbers numbers(const Holding& /*holding*/) const { return {}; }
  virtual std::vector<Choice> choices(const Holding& /*holding*/) const { return {}; }
  // More that are asked only of a play made now, and so not of a seal.
  virtual std::vector<Choice> choices_now(const Holding& /*holding*/) const { return {}; }
  // What to know before confirming it, beyond its wording.
  virtual std::string advice(const Holding& /*holding*/, bool /*sealing*/) const { return ""; }
  virtual Objection check(const Holding& /*holding*/, const Choices& /*choices*/) const {
    return std::nullopt;
  }

  // What playing it reports of its own army, for the other to answer.
  virtual std::optional<Happening> declares() const { return std::nullopt; }
  virtual Sighting sighting(const Holding& /*holding*/, const Choices& /*choices*/) const { return {}; }
  // It bears on a turn of its target from that turn's start, so the clock halts there.
  virtual bool acts_at_turn_start() const { return false; }

  // Rolls its dice and fixes its numbers. It adds no event.
  virtual void settle(const Holding& /*holding*/, Draft& /*draft*/, ev::Played& /*played*/) const {}

  // Afterwards: what is in force, or nothing once it has run out; and what changes as this turn starts.
  virtual std::optional<Standing> standing(const Active& active) const;
  virtual std::optional<std::string> news(const Active& /*active*/) const { return std::nullopt; }
  virtual std::vector<FollowUp> follow_ups(const Active& /*active*/) const { return {}; }

  // What it does just now to its target's generals and moves, and to either army's break point.
  virtual int order_change(const Active& /*active*/, const General& /*general*/, int /*figure*/) const {
    return 0;
  }
  virtual bool bars_gifts(const Active& /*active*/, const General& /*general*/) const { return false; }
  virtual bool keeps_away(const Active& /*active*/, const General& /*general*/, const Stop& /*at*/) const {
    return false;
  }
  virtual std::vector<std::string> units_kept_off(const Active& /*active*/) const { return {}; }
  virtual int move_change(const Active& /*active*/) const { return 0; }
  virtual int break_point_change(const Active& /*active*/, Army /*army*/) const { return 0; }

  // Whether a play's `picks` are generals.
  virtual bool picks_generals() const { return false; }
};

const Mechanics& mechanics(const Effect& effect);

inline bool reveals_hidden_unit(const Effect& effect) {
  return mechanics(effect).declares() == Happening::ambush_revealed;
}

std::vector<Active> active_effects(const Table& table);

// False once it is known to have run its course.
bool at_work(const Active& active);

// Whether the effect keeps that unit of its victim's off the table.
bool keeps_off(const Active& active, const std::string& unit);

// The name by which Stragglers would know the unit that this play reveals.
std::string name_as_straggler(const Play& play);

// The answers to the effect's own choices, which describe the table, a sentence each.
std::vector<std::string> described_choices(const Effect& effect, const Choices& given);

// The effect's fine print, with its numbers.
std::vector<std::string> notes_of(const Effect& effect, const Numbers& numbers);

// Each file of this folder gives its own.
using Family = std::map<Mechanism, std::shared_ptr<const Mechanics>>;
Family army_mechanics();
Family general_mechanics();
Family unit_mechanics();
Family arrival_mechanics();
Family straggler_mechanics();
Family order_mechanics();

inline constexpr const char* to_the_end = "Lasts to the end of the battle.";

inline bool at_turn_start(const Active& active, int turn, Army army) {
  return active.table.at == turn_start(active.table, turn, army);
}

// "turn 2", or "Roman turn 2" where each army has its own.
inline std::string turn_name(const Table& table, int turn, Army army) {
  return fmt::format("{}turn {}", table.book->alternate_turns ? army_name(army) + ' ' : "", turn);
}

// Rounds up, in integers.
inline int percent_of(int total, int percent) { return (total * percent + 99) / 100; }

// The effect's `count`, or its `percent` of the army's units.
int unit_quota(const Table& table, const Effect& effect, Army army);

// The choice "general", among an army's.
Choice general_choice(const Table& table, Army army, std::string label);

// Takes `count` of the numbers in `pool`, with one die for each.
std::vector<int> pick_at_random(std::vector<int> pool, int count, Draft& draft, ev::Played& played);

// If a random pick was handed back and has now come out otherwise, the log must say so.
void own_up_to_second_try(const Holding& holding, ev::Played& played);

}  // namespace tessera::rules
