#include "server/lists/muster.hpp"

#include <fmt/core.h>

#include <algorithm>

#include "protocol/limits.hpp"
#include "protocol/text.hpp"
#include "server/lists/commands.hpp"

namespace tessera::lists {
namespace {

constexpr std::size_t most_notes = 20;

// Leaves room for the number that a namesake is given.
constexpr std::size_t longest_name = limits::name_length - 4;

// No unit costs fewer points, so an unlabelled total this many times the units is the army's points.
constexpr int fewest_points_a_unit = 3;

std::string shortened(std::string text) {
  while (code_points(text) > longest_name) {
    while ((static_cast<unsigned char>(text.back()) & 0xC0U) == 0x80U) text.pop_back();
    text.pop_back();
  }
  return tidy(text);
}

Result<std::vector<Unit>> units_of(const Dialect& dialect, const Items& items) {
  std::vector<Unit> units;
  for (const Item& item : items) {
    if (item.kind != Kind::unit) continue;
    const auto count = static_cast<std::size_t>(item.number.value);
    if (units.size() + count > limits::units) {
      return fault_at(item.line, fmt::format("with these {} the army has more than {} {}s. If that number is "
                                             "points or bases, write so after it.",
                                             count, limits::units, dialect.unit));
    }
    units.insert(units.end(), count, item.unit);
  }
  number_namesakes(units);
  return units;
}

int units_among(Items::const_iterator first, Items::const_iterator last, Form form) {
  int sum = 0;
  for (; first != last; ++first) {
    const bool wanted = form == Form::tugs ? !first->unit.light : form != Form::sugs || first->unit.light;
    if (first->kind == Kind::unit && wanted) sum += first->number.value;
  }
  return sum;
}

// A total may be of the whole army, of the rows above it, or of one command.
Objection check_totals(const Dialect& dialect, const Items& items) {
  auto command = items.begin();
  for (auto item = items.begin(); item != items.end(); ++item) {
    const bool new_command = (item->kind == Kind::corps || item->kind == Kind::general) &&
                             item + 1 != items.end() && (item + 1)->line != item->line;
    if (new_command) command = item;
    if (item->kind != Kind::total) continue;
    const Number stated = item->number;
    const int whole = units_among(items.begin(), items.end(), stated.form);
    const int part = units_among(command, item, stated.form);
    const bool is_last = units_among(item, items.end(), Form::sure) == 0;
    const bool is_only = std::count_if(items.begin(), items.end(),
                                       [](const Item& other) { return other.kind == Kind::total; }) == 1;
    const bool of_part = part > 0 && !(is_last && is_only);
    const bool is_points =
        stated.form == Form::leading && stated.value >= (of_part ? part : whole) * fewest_points_a_unit;
    if (stated.value != whole && !(of_part && stated.value == part) && !is_points) {
      const char* noun = stated.form == Form::tugs ? "TuG" : stated.form == Form::sugs ? "SuG" : nullptr;
      return fault_at(item->line, fmt::format("the total is {}, but the rows add up to {}. Correct the total "
                                              "or the rows; camps and generals are not counted.",
                                              stated.value,
                                              counted(is_last || !of_part ? whole : part,
                                                      noun != nullptr ? noun : dialect.unit)));
    }
    if (item + 1 == items.end() || (item + 1)->line != item->line) command = item;
  }
  return std::nullopt;
}

Objection read_break_point(const Items& items, ArmyList& army) {
  for (const Item& item : items) {
    if (item.kind != Kind::break_point) continue;
    if (item.number.value < 1 || item.number.value > static_cast<int>(limits::units)) {
      return fault_at(item.line, fmt::format("a break point is from 1 to {}.", limits::units));
    }
    if (army.break_point && *army.break_point != item.number.value) {
      return fault_at(item.line, fmt::format("the break point is {} here but {} above. Give only the army's.",
                                             item.number.value, *army.break_point));
    }
    army.break_point = item.number.value;
  }
  return std::nullopt;
}

// Generals and "21 units" are enough for an army.
Objection read_stated_count(const Dialect& dialect, const Items& items, ArmyList& army) {
  int whole = 0;
  int by_class = 0;
  for (const Item& item : items) {
    if (item.kind != Kind::total || item.number.form == Form::leading) continue;
    if (item.number.form == Form::sure && whole != 0 && whole != item.number.value) {
      return fault_at(item.line, "this is a second total. Give one, for the whole army.");
    }
    if (item.number.form == Form::sure) whole = item.number.value;
    if (item.number.form != Form::sure) by_class = std::min(by_class + item.number.value, 1'000'000);
  }
  army.unit_count = whole > 0 ? whole : by_class;
  if (*army.unit_count > 0 && *army.unit_count <= static_cast<int>(limits::units)) return std::nullopt;
  return Refusal{Code::bad_request,
                 fmt::format("The list has no {0}s. Add a line for each kind, such as \"2 x Hoplites\", or "
                             "their number (up to {1}), such as \"14 {0}s\".",
                             dialect.unit, limits::units)};
}

void note_passed_over(const Items& items, std::vector<std::string>& notes) {
  int more = 0;
  for (const Item& item : items) {
    const bool none_taken = item.kind == Kind::unit && item.number.value == 0;
    if (!none_taken && (item.kind != Kind::aside || item.text.starts_with("```"))) continue;
    if (notes.size() >= most_notes) {
      ++more;
    } else if (is_camp(Words(item.text))) {
      notes.push_back(at_line(item.line, in_quotes(item.text) + " is not counted as a unit."));
    } else {
      notes.push_back(at_line(item.line, in_quotes(item.text) + " was passed over."));
    }
  }
  if (more > 0) notes.push_back(fmt::format("Also passed over: {}.", counted(more, "more line")));
}

}  // namespace

Result<ArmyList> muster(const Dialect& dialect, Items items, std::vector<std::string>& notes) {
  for (Item& item : items) {
    item.general.name = shortened(item.general.name);
    item.unit.name = shortened(item.unit.name);
    if (item.kind == Kind::corps) item.text = shortened(item.text);
    if (item.unit.type) item.unit.type = shortened(*item.unit.type);
  }
  note_passed_over(items, notes);
  auto generals = gather_commands(dialect, items, notes);
  if (!generals) return generals.refusal();
  auto units = units_of(dialect, items);
  if (!units) return units.refusal();
  ArmyList army{std::move(*generals)};
  if (auto objection = read_break_point(items, army)) return *objection;
  if (units->empty()) {
    if (auto objection = read_stated_count(dialect, items, army)) return *objection;
    return army;
  }
  if (auto objection = check_totals(dialect, items)) return *objection;
  army.unit_count = static_cast<int>(units->size());
  army.units = std::move(*units);
  return army;
}

}  // namespace tessera::lists
