#include "protocol/dice_notation.hpp"

#include <fmt/core.h>

#include <algorithm>
#include <array>
#include <cstdlib>
#include <utility>

#include "protocol/limits.hpp"
#include "protocol/text.hpp"

namespace tessera {
namespace {

using Keep = DiceTerm::Keep;
using Hit = DiceTerm::Hit;

// Each comes before those that it starts with.
constexpr std::array<std::pair<std::string_view, Keep>, 5> keep_signs{{{"kh", Keep::highest},
                                                                       {"kl", Keep::lowest},
                                                                       {"k", Keep::highest},
                                                                       {"dh", Keep::all_but_highest},
                                                                       {"dl", Keep::all_but_lowest}}};
constexpr std::array<std::pair<std::string_view, Hit>, 4> hit_signs{
    {{">=", Hit::at_least}, {"<=", Hit::at_most}, {">", Hit::above}, {"<", Hit::below}}};

template <class Signs, class Meaning>
std::string_view sign_for(const Signs& signs, Meaning meaning) {
  return std::find_if(signs.begin(), signs.end(), [&](const auto& sign) { return sign.second == meaning; })
      ->first;
}

constexpr std::string_view word_letters = "abcdefghijklmnopqrstuvwxyz0123456789_";

Die as_die(const NamedDie& named) {
  Die die{named.id, static_cast<int>(named.faces.size()), {}, 1, named.faces};
  for (const std::string& face : named.faces)
    die.values.push_back(named.values.contains(face) ? named.values.at(face) : 0);
  return die;
}

class RollReader {
 public:
  RollReader(std::string_view typed, const NamedDice& named, bool stored)
      : typed_(typed), plain_(plain_signs(typed)), rest_(plain_), named_(named), stored_(stored) {}

  Result<Dice> read() {
    // A spec spells out the counts that were left unsaid.
    if (plain_.size() > limits::line_length * (stored_ ? 4 : 1)) too_large();
    for (int sign = 1; sign != 0 && !fault_; sign = take("+") ? 1 : take("-") ? -1 : 0) read_term(sign);
    if (at_digit()) unclear("a number has no sign before it. Write it like 2d6+3, or 10d6 4+ to count hits");
    if (!rest_.empty() || dice_.terms.empty()) not_a_roll();
    if (dice_.count() > limits::dice_a_roll || std::abs(dice_.modifier) > limits::roll_modifier) too_large();
    if (fault_) return *fault_;
    return std::move(dice_);
  }

 private:
  void fail(Code code, std::string message) {
    if (!fault_) fault_ = Refusal{code, std::move(message), "dice"};
  }
  void unclear(std::string_view why) {
    fail(Code::bad_request, fmt::format("{} is unclear: {}.", in_quotes(typed_), why));
  }
  void not_a_roll() {
    Texts ids;
    for (const NamedDie& die : named_) ids.push_back(die.id);
    fail(Code::bad_request,
         fmt::format(
             "{} is not a roll. Write it like 2d6, d10+1, 4d6kh3 or 10d6 4+.{}", in_quotes(typed_),
             ids.empty() ? "" : fmt::format(" This game also has {}, as in 2 {}.", listed(ids), ids[0])));
  }
  void too_large() {
    fail(Code::limit,
         fmt::format("One roll takes at most {} dice of {} sides, times {}, plus or minus {}. Roll in parts.",
                     limits::dice_a_roll, limits::die_sides, limits::roll_factor, limits::roll_modifier));
  }

  // Spaces may stand anywhere but inside a number or a sign.
  void skip_spaces() {
    while (rest_.starts_with(' ')) rest_.remove_prefix(1);
  }

  bool take(std::string_view sign) {
    skip_spaces();
    if (!rest_.starts_with(sign)) return false;
    rest_.remove_prefix(sign.size());
    return true;
  }

  template <class Signs>
  auto take_one_of(const Signs& signs) -> std::optional<typename Signs::value_type::second_type> {
    for (const auto& [sign, meaning] : signs) {
      if (take(sign)) return meaning;
    }
    return std::nullopt;
  }

  bool at_digit() {
    skip_spaces();
    return starts_with_digit();
  }
  bool starts_with_digit() const { return !rest_.empty() && rest_[0] >= '0' && rest_[0] <= '9'; }

  // Saturates, so that a long number is too large rather than wrong.
  std::optional<int> take_number() {
    if (!at_digit()) return std::nullopt;
    int number = 0;
    for (; starts_with_digit(); rest_.remove_prefix(1)) {
      number = std::min(number * 10 + (rest_[0] - '0'), 1'000'000);
    }
    return number;
  }

  int need_number(int least) {
    const auto number = take_number();
    if (!number || *number < least) not_a_roll();
    return number.value_or(least);
  }

  int take_factor() {
    const int factor = take("*") || take("x") ? need_number(1) : 1;
    if (factor > limits::roll_factor) too_large();
    return fault_ ? 1 : factor;
  }

  void read_term(int sign) {
    const auto number = take_number();
    const NamedDie* named = take_named_die();
    if (named == nullptr && !take("d") && !take("w")) return read_modifier(number, sign);
    DiceTerm term{number.value_or(1), named != nullptr ? as_die(*named) : read_die()};
    if (term.count < 1) not_a_roll();
    while (!fault_ && read_option(term)) {
    }
    term.factor = sign * take_factor();
    if (named != nullptr && term.factor != sign)
      unclear(fmt::format("write the number of dice first, as in 2 {}", named->id));
    if (term.count > limits::dice_a_roll || term.die.sides > limits::die_sides) too_large();
    check_sense(term);
    dice_.terms.push_back(std::move(term));
  }

  void read_modifier(std::optional<int> number, int sign) {
    if (!number) return not_a_roll();
    const int modifier = *number * take_factor();
    if (modifier > limits::roll_modifier) return too_large();
    if (after_plus_sign_) {
      unclear("the modifier could be for each die or for the count. Change the number to hit instead");
    }
    dice_.modifier += sign * modifier;
  }

  // The longest id that stands there as a whole word.
  const NamedDie* take_named_die() {
    skip_spaces();
    const NamedDie* found = nullptr;
    for (const NamedDie& die : named_) {
      const bool whole =
          rest_.starts_with(die.id) && rest_.find_first_of(word_letters, die.id.size()) != die.id.size();
      if (whole && (found == nullptr || die.id.size() > found->id.size())) found = &die;
    }
    if (found != nullptr) rest_.remove_prefix(found->id.size());
    return found;
  }

  Die read_die() {
    static const Die tens_and_units{"6&6", 6, {}, 2};
    if (take("6&6")) return tens_and_units;
    if (take("%")) return {"100", 100};
    if (take("av")) return {"Av", 6, {2, 3, 3, 4, 4, 5}};
    if (take("f")) return {"F", 3, {-1, 0, 1}};
    const int sides = need_number(2);
    return sides == 66 && !stored_ ? tens_and_units : Die{std::to_string(sides), sides};
  }

  // False if none comes next.
  bool read_option(DiceTerm& term) {
    const auto once = [&](bool given_already) {
      if (given_already) unclear("it says twice what to do with the same dice");
    };
    if (const auto keep = take_one_of(keep_signs)) {
      once(term.keep != Keep::all);
      term.keep = *keep;
      term.keep_count = take_number().value_or(1);
    } else if (const auto hit = take_one_of(hit_signs)) {
      once(term.hit != Hit::none);
      term.hit = *hit;
      term.target = need_number(0);
    } else if (const auto target = take_number_to_hit()) {
      once(term.hit != Hit::none);
      term.hit = Hit::at_least;
      term.target = *target;
    } else if (take("r")) {
      once(term.reroll.has_value());
      term.reroll = need_number(0);
    } else if (take("!")) {
      once(std::exchange(term.explodes, true));
    } else {
      return false;
    }
    return true;
  }

  // The "4+" of "10d6 4+", which is a word of its own.
  std::optional<int> take_number_to_hit() {
    skip_spaces();
    const std::string_view before = rest_;
    const bool spaced = plain_[plain_.size() - rest_.size() - 1] == ' ';
    const auto number = take_number();
    if (spaced && number && rest_.starts_with('+')) {
      rest_.remove_prefix(1);
      after_plus_sign_ = true;
      return number;
    }
    rest_ = before;
    return std::nullopt;
  }

  // What could have no effect was surely meant as something else.
  void check_sense(const DiceTerm& term) {
    const Die& die = term.die;
    if (term.reroll && !die.can_show(*term.reroll)) unclear("its dice cannot show the number to throw again");
    const bool keeps = term.keep == Keep::highest || term.keep == Keep::lowest;
    if (term.keep != Keep::all && (term.keep_count < 1 || term.keep_count > term.count - (keeps ? 0 : 1))) {
      unclear("it cannot keep or drop that many of its dice");
    }
    if (term.hit != Hit::none && (term.target < die.lowest() || term.target > die.highest() ||
                                  (!term.hits(die.lowest()) && !term.hits(die.highest())))) {
      unclear(fmt::format("hits are counted die by die, and each shows {} to {}. For a total, roll it plain",
                          die.lowest(), die.highest()));
    }
  }

  std::string_view typed_;
  std::string plain_;
  std::string_view rest_;
  const NamedDice& named_;
  bool stored_;
  bool after_plus_sign_ = false;
  Dice dice_;
  Objection fault_;
};

}  // namespace

// By a list, since Unicode's own folding would read "2d6²" as 2d62.
std::string plain_signs(std::string_view typed) {
  static constexpr std::array<std::pair<std::string_view, std::string_view>, 10> signs{{{"\u2212", "-"},
                                                                                        {"\u2013", "-"},
                                                                                        {"\u00D7", "x"},
                                                                                        {"\u2265", ">="},
                                                                                        {"\u2264", "<="},
                                                                                        {"\u00A0", " "},
                                                                                        {"\u202F", " "},
                                                                                        {"\t", " "},
                                                                                        {"\n", " "},
                                                                                        {"\r", " "}}};
  std::string plain;
  while (!typed.empty()) {
    const bool is_plain = typed[0] >= ' ' && typed[0] <= '~';
    const auto* sign =
        is_plain ? signs.end() : std::find_if(signs.begin(), signs.end(), [&](const auto& each) {
          return typed.starts_with(each.first);
        });
    if (sign != signs.end()) {
      plain += sign->second;
      typed.remove_prefix(sign->first.size());
    } else {
      plain += typed[0] >= 'A' && typed[0] <= 'Z' ? static_cast<char>(typed[0] - 'A' + 'a') : typed[0];
      typed.remove_prefix(1);
    }
  }
  return plain;
}

bool Die::can_show(int value) const {
  if (!values.empty()) return std::find(values.begin(), values.end(), value) != values.end();
  return value >= lowest() && value <= highest() && (digits == 1 || (value % 10 >= 1 && value % 10 <= sides));
}

int Die::lowest() const {
  if (!values.empty()) return *std::min_element(values.begin(), values.end());
  return digits == 1 ? 1 : 11;
}

int Die::highest() const {
  return values.empty() ? sides * lowest() : *std::max_element(values.begin(), values.end());
}

bool DiceTerm::hits(int value) const {
  if (value == target) return hit == Hit::at_least || hit == Hit::at_most;
  return value > target ? hit == Hit::at_least || hit == Hit::above
                        : hit == Hit::at_most || hit == Hit::below;
}

int Dice::count() const {
  int count = 0;
  for (const DiceTerm& term : terms) count += term.count * term.die.digits;
  return count;
}

Result<Dice> parse_roll(std::string_view typed, const NamedDice& named) {
  return RollReader(typed, named, false).read();
}
Result<Dice> parse_spec(std::string_view spec, const NamedDice& named) {
  return RollReader(spec, named, true).read();
}

std::string as_typed(std::string spec) {
  std::erase(spec, '&');
  return spec;
}

std::string spec_of(const Dice& dice) {
  std::string spec;
  int modifier = dice.modifier;
  // No roll starts with a sign.
  if (dice.terms.front().factor < 0) {
    spec = std::to_string(std::max(modifier, 0));
    modifier = std::min(modifier, 0);
  }
  for (const DiceTerm& term : dice.terms) {
    if (!spec.empty()) spec += term.factor < 0 ? '-' : '+';
    ((spec += std::to_string(term.count)) += term.die.is_named() ? ' ' : 'd') += term.die.name;
    if (term.die.is_named() && (term.reroll || term.keep != Keep::all)) spec += ' ';
    if (term.reroll) spec += fmt::format("r{}", *term.reroll);
    if (term.explodes) spec += '!';
    if (term.keep != Keep::all) spec += fmt::format("{}{}", sign_for(keep_signs, term.keep), term.keep_count);
    if (term.hit != Hit::none) spec += fmt::format("{}{}", sign_for(hit_signs, term.hit), term.target);
    if (std::abs(term.factor) != 1) spec += fmt::format("*{}", std::abs(term.factor));
  }
  return modifier == 0 ? spec : spec + with_sign(modifier);
}

}  // namespace tessera
