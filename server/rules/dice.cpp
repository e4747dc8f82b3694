#include "server/rules/dice.hpp"

#include <algorithm>
#include <cstdlib>
#include <utility>

#include "protocol/limits.hpp"
#include "server/rules/words.hpp"

namespace tessera::rules {
namespace {

Result<Dice> dice_asked_for(const Rulebook& book, const cmd::Roll& command) {
  if (!command.table) {
    if (!command.modifier) return parse_roll(command.dice, book.dice);
    return bad_choice("modifier",
                      "Only a roll on a table takes \"modifier\". Write it with the dice: 2d6+1.");
  }
  const ResultTable* table = find_rule(book.tables, folded(*command.table));
  if (table == nullptr) return no_such("table", *command.table, book.tables);
  if (table->dice.empty())
    return bad_choice("table", "That table has no dice of its own: a combat reads it.");
  if (!command.dice.empty() || !command.against.value_or("").empty())
    return bad_choice(
        "dice", fmt::format("That table is rolled with {}. Leave out the dice.", as_typed(table->dice)));
  auto dice = parse_spec(table->dice, book.dice);
  if (!dice) return dice;
  const std::int64_t modifier = std::int64_t{dice->modifier} + command.modifier.value_or(0);
  if (std::abs(modifier) > limits::roll_modifier)
    return Refusal{Code::limit, fmt::format("A modifier is at most {} either way.", limits::roll_modifier),
                   "modifier"};
  dice->modifier = static_cast<int>(modifier);
  return dice;
}

}  // namespace

ev::Rolled make_roll(Draft& draft, Seat seat, const Dice& dice, const std::optional<Dice>& against) {
  std::vector<Throw> throws = draft.next_roll(dice, against);
  ev::Rolled rolled{{seat,
                     draft.last_roll(),
                     std::nullopt,
                     spec_of(dice),
                     std::move(throws.front()),
                     {throws.begin() + 1, throws.end()}}};
  if (against) rolled.against = spec_of(*against);
  return rolled;
}

Objection decide(Draft& draft, Seat seat, const cmd::Roll& command) {
  const Rulebook& book = *draft.before().table.book;
  const auto dice = dice_asked_for(book, command);
  if (!dice) return dice.refusal();
  std::optional<Dice> against;
  if (!command.against.value_or("").empty()) {
    const auto second = parse_roll(*command.against, book.dice);
    if (!second) return Refusal{second.refusal().code, second.refusal().message, "against"};
    against = *second;
  }
  const bool secret = command.secret.value_or(false);
  const auto& unshown = draft.before().secrets.rolls;
  const auto is_his = [&](const auto& numbered) { return numbered.second.seat == seat; };
  if (secret &&
      std::cmp_greater_equal(std::count_if(unshown.begin(), unshown.end(), is_his), limits::unshown_rolls)) {
    return refuse(Code::limit, "A seat can keep {} rolls secret. Show one first, or roll in the open.",
                  limits::unshown_rolls);
  }
  ev::Rolled rolled = make_roll(draft, seat, *dice, against);
  // The log says "for" itself.
  std::string purpose = command.purpose.value_or("");
  if (plain_signs(purpose).starts_with("for ")) purpose = tidy(purpose.substr(3));
  if (!purpose.empty()) rolled.purpose = purpose;
  if (command.table) rolled.table = folded(*command.table);
  rolled.modifier = command.modifier;
  rolled.secret = secret;
  draft.add(std::move(rolled));
  return std::nullopt;
}

Objection decide(Draft& draft, Seat seat, const cmd::ShowRoll& command) {
  const auto& rolls = draft.state().secrets.rolls;
  const auto found = rolls.find(command.roll);
  if (found == rolls.end() || found->second.seat != seat) {
    return bad_choice("roll", fmt::format("Roll {} is not a secret roll of yours that is still to be shown.",
                                          command.roll));
  }
  draft.add(ev::RollShown{found->second});
  return std::nullopt;
}

void ev::apply(State& state, const Rolled& e) {
  state.table.rolls = e.number;
  if (e.secret) state.secrets.rolls[e.number] = static_cast<const Roll&>(e);
}

void ev::apply(State& state, const RollShown& e) { state.secrets.rolls.erase(e.number); }

}  // namespace tessera::rules
