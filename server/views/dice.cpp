// The players' own rolls: their entries and actions.
#include <algorithm>

#include "protocol/limits.hpp"
#include "server/rules/choices.hpp"
#include "server/views/combats.hpp"
#include "server/views/log.hpp"
#include "server/views/view.hpp"

namespace tessera::views {
namespace {

std::string stored_spec(const rules::Roll& roll) {
  if (!roll.spec) return roll.dice;
  const auto [count, sides, modifier] = *roll.spec;
  return fmt::format("{}d{}{}", count, sides, modifier == 0 ? "" : with_sign(modifier));
}

// "2d6 against 1d6+1", "2d6+1 on Reaction".
std::string what_is_rolled(const rules::Rulebook& book, const rules::Roll& roll) {
  const auto shown = [&](const std::string& spec) {
    if (!roll.fight) return as_typed(spec);
    // No player asked for a target: it only makes each wound count as a kill.
    Dice dice = *parse_spec(spec, book.dice);
    for (DiceTerm& term : dice.terms) term.hit = DiceTerm::Hit::none;
    return as_typed(spec_of(dice));
  };
  std::string what = shown(stored_spec(roll));
  if (roll.against) what += " against " + shown(*roll.against);
  if (roll.table && !roll.fight) what += " on " + rules::find_rule(book.tables, *roll.table)->label;
  return what;
}

// "2d6 for morale".
std::string roll_title(const rules::Rulebook& book, const rules::Roll& roll) {
  return what_is_rolled(book, roll) + (roll.purpose ? " for " + *roll.purpose : "");
}

RollResult result_of(const rules::Rulebook& book, const rules::Roll& roll) {
  std::vector<Throw> throws(1, roll.thrown);
  throws.insert(throws.end(), roll.more.begin(), roll.more.end());
  return read_roll(stored_spec(roll), throws, book.dice, roll.against.value_or("")).value();
}

entry::RolledSecretly announced(const rules::Roll& roll) {
  return {roll.seat, roll.number, stored_spec(roll), roll.against, roll.table};
}

// `lead` is the start of the sentence.
template <class Entry>
void tell_roll(Log& log, Audience audience, const std::string& lead, const rules::Roll& roll) {
  const rules::Rulebook& book = *log.table.book;
  RollResult result = result_of(book, roll);
  entry::Rolled rolled{announced(roll), roll.purpose, result.total};
  if (!result.marks.empty()) rolled.marks = std::move(result.marks);
  if (!result.faces.empty()) {
    rolled.faces = std::move(result.faces);
    rolled.kinds = std::move(result.kinds);
  }
  rolled.against_from = result.against_from;
  rolled.against_total = result.against_total;
  if (roll.against) rolled.margin = result.score();
  rolled.modifier = roll.modifier;
  if (roll.table) {
    rolled.result = rules::find_rule(book.tables, *roll.table)->result_of(result.score());
    rolled.outcome = rules::sentence(*rolled.result);
  }
  const std::string fight = roll.fight ? describe_fight(log.table, *roll.fight, rolled) : "";
  if (roll.fight && !roll.table) result.working = result.working_without_margin();
  const std::string text = run_together({lead, " ", roll_title(book, roll), fight, ": ", result.working,
                                         rolled.outcome ? ". " + *rolled.outcome : ""});
  log.to(audience, text, Entry{std::move(rolled)}, std::move(result.throws), std::move(result.dice));
}

std::vector<Choice> purpose_and_secrecy() {
  return choices(Choice{"purpose", "What for?"}, Choice{"secret", "In secret", ChoiceType::boolean});
}

// A die that a combat throws is offered there.
void offer_roll(Viewer& viewer) {
  const rules::Rulebook& book = *viewer.table.book;
  Choice dice = rules::select_one("dice", "Which dice?", {});
  dice.values.reserve(book.dice.size() + 5);
  for (const NamedDie& die : book.dice) {
    const auto throws_it = [&](const rules::CombatRule& combat) {
      return std::ranges::count(combat.dice, die.id) > 0;
    };
    if (std::ranges::none_of(book.combats, throws_it)) dice.values.push_back({die.id, die.label});
  }
  for (const char* plain : {"d6", "2d6", "3d6", "d10", "d20"}) dice.values.push_back({plain, plain});
  dice.free = true;
  Action& roll = viewer.offer<cmd::Roll>({"roll", "Roll dice", Group::dice, purpose_and_secrecy()});
  roll.choices.insert(roll.choices.begin(), std::move(dice));
  roll.choices.push_back({"against", "Against which dice?"});
}

void offer_tables(Viewer& viewer) {
  for (const ResultTable& table : viewer.table.book->tables) {
    if (table.dice.empty()) continue;
    Action& roll =
        viewer.offer<cmd::Roll>({"table " + table.id, table.label, Group::dice, purpose_and_secrecy(),
                                 fmt::format("Rolls {} on this table.", as_typed(table.dice))});
    roll.with("table", table.id);
    roll.choices.insert(roll.choices.begin(), number_choice("modifier", "Modifier", -limits::roll_modifier,
                                                            limits::roll_modifier, false));
  }
}

void offer_secret_rolls(Viewer& viewer) {
  constexpr std::size_t most_listed = 20;
  Choice which = number_choice("roll", "Which roll?", 1, 1);
  const auto& rolls = viewer.state.secrets.rolls;
  for (auto each = rolls.rbegin(); each != rolls.rend() && which.values.size() < most_listed; ++each) {
    const rules::Roll& roll = each->second;
    if (roll.seat != viewer.seat) continue;
    if (which.values.empty()) which.preset = *(which.max = roll.number);
    which.values.push_back({std::to_string(roll.number),
                            fmt::format("Roll {}: {}", roll.number, roll_title(*viewer.table.book, roll))});
  }
  if (which.values.empty()) return;
  viewer.offer<cmd::ShowRoll>({"show roll",
                               "Show everyone a secret roll",
                               Group::show,
                               {which},
                               "Everyone will see its dice, and what it was for.",
                               true});
}

}  // namespace

void tell(Log& log, const ev::Rolled& e) {
  const std::string name = log.name(e.seat);
  if (!e.secret) return tell_roll<entry::Rolled>(log, Audience::everyone(), name + " rolls", e);
  log.to_all(
      fmt::format("{} rolls {} in secret (roll {}).", name, what_is_rolled(*log.table.book, e), e.number),
      announced(e));
  tell_roll<entry::Rolled>(log, Audience::secret_of(e.seat), name + " secretly rolls", e);
}

void tell(Log& log, const ev::RollShown& e) {
  tell_roll<entry::RollShown>(log, Audience::everyone(),
                              fmt::format("{}'s secret roll {} was", log.name(e.seat), e.number), e);
}

void tell(Log& log, const ev::SeedOpened& /*e*/) {
  log.to_all("The dice seed is opened, so anyone can check every roll.",
             entry::SeedOpened{log.state.secrets.seeds.dice});
}

void show_dice(Viewer& viewer) {
  if (viewer.table.at.phase != Phase::lobby) viewer.view.dice = viewer.table.book->dice;
  if (!viewer.may<cmd::Roll>()) return;
  offer_roll(viewer);
  offer_tables(viewer);
  offer_combats(viewer);
  offer_secret_rolls(viewer);
}

}  // namespace tessera::views
