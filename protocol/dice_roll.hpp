// Throws a roll's dice and reads them.
#pragma once

#include <functional>

#include "protocol/dice.hpp"
#include "protocol/dice_notation.hpp"

namespace tessera {

struct RollResult {
  std::vector<Throw> throws;  // One for each term.
  std::vector<int> dice;      // Every face thrown, as it reads; for a named die, its side.
  std::vector<Mark> marks;    // One for each of `dice`; none if all simply count.
  int total = 0;
  std::string working;  // "6 + 5 + 4 + [1] = 15", with what does not count in brackets.
  // One for each of `dice`, if any die is named. A plain die's kind is "".
  Texts faces;
  Texts kinds;
  // Of an opposed roll, whose second side's dice come last.
  std::optional<int> against_from;
  std::optional<int> against_total;

  // What a table is read by.
  int score() const { return total - against_total.value_or(0); }
  // For a combat with no table, in which each side's total is the harm that it does.
  std::string working_without_margin() const;
};

// Gives the first `count` dice of a label. Asked for more, it must give the same ones first.
using DiceSource = std::function<Throw(std::string label, int count, int sides)>;

// The first term's dice have `label`, and the others `label.2`, `label.3` and so on.
RollResult throw_roll(const Dice& dice, const std::string& label, const DiceSource& source,
                      const std::optional<Dice>& against = {});

// The same throws, unread.
std::vector<Throw> throws_of(const Dice& dice, const std::string& label, const DiceSource& source,
                             const std::optional<Dice>& against = {});

// What an entry's dice come to. None unless they are just the dice that its spec calls for.
std::optional<RollResult> read_roll(std::string_view spec, const std::vector<Throw>& throws,
                                    const NamedDice& named = {}, std::string_view against = {});

}  // namespace tessera
