#include "protocol/dice_roll.hpp"

#include <fmt/core.h>

#include <algorithm>
#include <cstdlib>

#include "protocol/limits.hpp"
#include "protocol/text.hpp"

namespace tessera {
namespace {

// One term's dice as they lie on the table.
class Handful {
 public:
  // `spare` is how many more dice the roll may still explode into.
  Handful(const DiceTerm& term, std::string label, const DiceSource& source, int& spare)
      : term_(term), source_(source), thrown_{std::move(label), term.die.sides} {
    dice_.reserve(static_cast<std::size_t>(term.count));
    for (int due = term.count; due > 0;) {
      const std::size_t from = add(due);
      if (term.reroll) add(mark_rerolled(from));
      due = std::min(term.explodes ? count_highest(from) : 0, spare / term.die.digits);
      spare -= due * term.die.digits;
    }
    if (term.keep != DiceTerm::Keep::all) mark_dropped();
    for (Lie& die : dice_) {
      if (die.mark != Mark::kept) continue;
      if (counts_hits()) die.mark = term.hits(die.value) ? Mark::hit : Mark::miss;
      result_ += counts_hits() ? static_cast<int>(die.mark == Mark::hit) : die.value;
    }
  }

  Throw& thrown() { return thrown_; }

  // It gives its throw away.
  void add_to(RollResult& outcome, bool any_named) {
    const Die& kind = term_.die;
    for (const int side : thrown_.faces) {
      outcome.dice.push_back(kind.is_named() ? side : kind.value_of(side));
      if (!any_named) continue;
      outcome.faces.push_back(face_of(side));
      outcome.kinds.push_back(kind.is_named() ? kind.name : "");
    }
    for (const Lie& die : dice_) outcome.marks.insert(outcome.marks.end(), digits(), die.mark);
    outcome.throws.push_back(std::move(thrown_));
  }

  int total() const { return result_ * term_.factor; }

  bool counts_hits() const { return term_.hit != DiceTerm::Hit::none; }
  bool is_one_die() const { return dice_.size() == 1 && !counts_hits(); }
  bool is_one_number() const { return is_one_die() && reading(dice_.front()) == std::to_string(result_); }

  std::string working() const {
    std::string shown;
    for (const Lie& die : dice_) {
      if (&die != &dice_.front()) shown += counts_hits() ? ", " : " + ";
      const std::string read = reading(die);
      if (die.mark != Mark::kept && die.mark != Mark::hit) {
        shown += '[' + read + ']';
      } else {
        shown += read.starts_with('-') ? '(' + read + ')' : read;
      }
    }
    if (counts_hits()) shown += " = " + counted(result_, "hit");
    return shown;
  }

 private:
  struct Lie {
    int value = 0;
    int side = 0;
    Mark mark = Mark::kept;
  };

  std::string face_of(int side) const {
    const Die& die = term_.die;
    return die.is_named() ? die.faces[static_cast<std::size_t>(side - 1)]
                          : std::to_string(die.value_of(side));
  }

  // "4", "skull", or "3 as 4" for a number that counts as another.
  std::string reading(const Lie& die) const {
    std::string value = std::to_string(die.value);
    if (!term_.die.is_named()) return value;
    const std::string face = face_of(die.side);
    const bool numeral = face.find_first_not_of("-0123456789") == std::string::npos;
    return numeral && face != value ? face + " as " + value : face;
  }

  std::size_t digits() const { return static_cast<std::size_t>(term_.die.digits); }

  // Gives the place of the first.
  std::size_t add(int count) {
    const std::size_t from = dice_.size();
    if (count == 0) return from;
    thrown_ =
        source_(std::move(thrown_.label), (static_cast<int>(from) + count) * term_.die.digits, thrown_.sides);
    for (std::size_t at = from * digits(); at < thrown_.faces.size(); at += digits()) {
      const int first = term_.die.value_of(thrown_.faces[at]);
      dice_.push_back({digits() == 1 ? first : first * 10 + thrown_.faces[at + 1], thrown_.faces[at]});
    }
    return from;
  }

  int mark_rerolled(std::size_t from) {
    int count = 0;
    for (std::size_t i = from; i < dice_.size(); ++i) {
      if (dice_[i].value != term_.reroll) continue;
      dice_[i].mark = Mark::rerolled;
      ++count;
    }
    return count;
  }

  int count_highest(std::size_t from) const {
    return static_cast<int>(std::count_if(
        dice_.begin() + static_cast<std::ptrdiff_t>(from), dice_.end(),
        [&](const Lie& die) { return die.mark == Mark::kept && die.value == term_.die.highest(); }));
  }

  // Of equal dice, the earlier is kept.
  void mark_dropped() {
    using Keep = DiceTerm::Keep;
    std::vector<Lie*> best_first;
    for (Lie& die : dice_) {
      if (die.mark == Mark::kept) best_first.push_back(&die);
    }
    const bool high = term_.keep == Keep::highest || term_.keep == Keep::all_but_lowest;
    std::stable_sort(best_first.begin(), best_first.end(), [&](const Lie* a, const Lie* b) {
      return high ? a->value > b->value : a->value < b->value;
    });
    const auto named = static_cast<std::size_t>(term_.keep_count);
    const bool keeps = term_.keep == Keep::highest || term_.keep == Keep::lowest;
    for (std::size_t i = keeps ? named : best_first.size() - named; i < best_first.size(); ++i) {
      best_first[i]->mark = Mark::dropped;
    }
  }

  const DiceTerm& term_;
  const DiceSource& source_;
  Throw thrown_;
  std::vector<Lie> dice_;
  int result_ = 0;
};

// Faces such as "north" add up to nothing worth saying.
bool has_no_total(const Dice& dice) {
  return dice.modifier == 0 && std::all_of(dice.terms.begin(), dice.terms.end(), [](const DiceTerm& term) {
           return term.die.lowest() == 0 && term.die.highest() == 0;
         });
}

// Of the throw that comes after those.
std::string next_label(const std::string& label, const std::vector<Throw>& throws) {
  return throws.empty() ? label : fmt::format("{}.{}", label, throws.size() + 1);
}

bool has_named_die(const Dice& dice) {
  return std::ranges::any_of(dice.terms, &Die::is_named, &DiceTerm::die);
}

// Adds one side's dice and working to `outcome`, and gives its total.
int throw_side(const Dice& dice, const std::string& label, const DiceSource& source, bool any_named,
               RollResult& outcome) {
  std::string& working = outcome.working;
  int spare = limits::dice_a_roll - dice.count();
  int total = dice.modifier;
  const bool one_term = dice.terms.size() == 1 && dice.terms.front().factor == 1;
  bool shows_total = false;
  for (const DiceTerm& term : dice.terms) {
    Handful handful(term, next_label(label, outcome.throws), source, spare);
    handful.add_to(outcome, any_named);
    total += handful.total();
    shows_total = one_term && dice.modifier == 0 && (handful.is_one_number() || handful.counts_hits());
    const bool bare = handful.is_one_die() || shows_total || (one_term && !handful.counts_hits());
    const bool first = &term == &dice.terms.front();
    working += first ? (term.factor < 0 ? "-" : "") : (term.factor < 0 ? " - " : " + ");
    working += bare ? handful.working() : '(' + handful.working() + ')';
    if (std::abs(term.factor) != 1) working += fmt::format(" x {}", std::abs(term.factor));
  }
  if (dice.modifier != 0) working += fmt::format(" ({})", with_sign(dice.modifier));
  if (!shows_total && !has_no_total(dice)) (working += " = ") += std::to_string(total);
  return total;
}

constexpr const char* margin_words = ", margin ";

}  // namespace

std::string RollResult::working_without_margin() const {
  return against_total ? working.substr(0, working.rfind(margin_words)) : working;
}

std::vector<Throw> throws_of(const Dice& dice, const std::string& label, const DiceSource& source,
                             const std::optional<Dice>& against) {
  std::vector<Throw> throws;
  const auto throw_all = [&](const Dice& side) {
    int spare = limits::dice_a_roll - side.count();
    for (const DiceTerm& term : side.terms)
      throws.push_back(std::move(Handful(term, next_label(label, throws), source, spare).thrown()));
  };
  throw_all(dice);
  if (against) throw_all(*against);
  return throws;
}

RollResult throw_roll(const Dice& dice, const std::string& label, const DiceSource& source,
                      const std::optional<Dice>& against) {
  RollResult outcome;
  outcome.dice.reserve(static_cast<std::size_t>(dice.count()));
  outcome.marks.reserve(outcome.dice.capacity());
  const bool any_named = has_named_die(dice) || (against && has_named_die(*against));
  outcome.total = throw_side(dice, label, source, any_named, outcome);
  if (against) {
    outcome.against_from = static_cast<int>(outcome.dice.size());
    outcome.working += " against ";
    outcome.against_total = throw_side(*against, label, source, any_named, outcome);
    outcome.working += margin_words + with_sign(outcome.score());
  }
  if (std::count(outcome.marks.begin(), outcome.marks.end(), Mark::kept) == std::ssize(outcome.marks)) {
    outcome.marks.clear();
  }
  return outcome;
}

std::optional<RollResult> read_roll(std::string_view spec, const std::vector<Throw>& throws,
                                    const NamedDice& named, std::string_view against) {
  const auto dice = parse_spec(spec, named);
  if (!dice || throws.empty()) return std::nullopt;
  std::optional<Dice> second;
  if (!against.empty()) {
    const auto parsed = parse_spec(against, named);
    if (!parsed) return std::nullopt;
    second = *parsed;
  }
  // Where the throws fall short, ones fill in, and the comparison below fails.
  const auto as_given = [&](std::string label, int count, int sides) {
    const auto given =
        std::find_if(throws.begin(), throws.end(), [&](const Throw& each) { return each.label == label; });
    Throw thrown{std::move(label), sides, given == throws.end() ? std::vector<int>() : given->faces};
    thrown.faces.resize(static_cast<std::size_t>(count), 1);
    for (int& face : thrown.faces) face = std::clamp(face, 1, sides);
    return thrown;
  };
  RollResult outcome = throw_roll(*dice, throws.front().label, as_given, second);
  if (outcome.throws != throws) return std::nullopt;
  return outcome;
}

}  // namespace tessera
