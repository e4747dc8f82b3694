#include "server/lists/doubts.hpp"

#include <fmt/core.h>

#include <algorithm>
#include <set>

#include "protocol/text.hpp"

namespace tessera::lists {
namespace {

// No MeG army has more UGs than this, and few have six of a kind.
constexpr int most_ugs = 30;
constexpr int many_of_a_kind = 6;

// Four ADLG counts may run 1, 2, 3, 4 by chance.
constexpr std::size_t run_beyond_chance = 5;

using Rows = std::vector<Item*>;

Rows units_in(Items& items, std::initializer_list<Form> forms) {
  Rows rows;
  for (Item& item : items) {
    if (item.kind == Kind::unit && std::count(forms.begin(), forms.end(), item.number.form) > 0) {
      rows.push_back(&item);
    }
  }
  return rows;
}

Rows counted_units(Items& items) {
  return units_in(items, {Form::sure, Form::times, Form::leading, Form::trailing, Form::serial});
}

void make_single(const Rows& rows) {
  for (Item* row : rows) row->number = {1, Form::label};
}

Kind kind_at(const Items& items, std::size_t i) { return i < items.size() ? items[i].kind : Kind::gap; }

bool has_title_words(const Item& item) {
  return Words(item.text).has(
      "army,armee,list,liste,bc,bce,ad,vs,january,february,march,april,may,june,july,august,september,"
      "october,november,december");
}

// What stands above the first general is the list's title, unless it plainly tells of troops. The numbers
// in "53 Republican Roman" and "25 December" are no counts.
void settle_titles(Items& items) {
  const auto is_unit = [](const Item& item) { return item.kind == Kind::unit; };
  const auto start = std::find_if(items.begin(), items.end(), [](const Item& item) {
    return item.kind == Kind::corps || (item.kind == Kind::general && !item.general.grade.empty());
  });
  if (std::none_of(start, items.end(), is_unit)) return;
  for (auto item = items.begin(); item != start && item->kind != Kind::heading; ++item) {
    const bool stands_alone = !is_unit(item[1]) && (item == items.begin() || !is_unit(item[-1]));
    const bool tells_of_troops = item->unit.quality || names_troops(Words(item->text));
    const bool counts = item->number.form == Form::times || item->number.form == Form::sure;
    const bool is_title = has_title_words(*item) || (is_unit(*item) && stands_alone && !tells_of_troops);
    if (is_title && !item->general.chief && !counts && (is_unit(*item) || item->kind == Kind::general))
      item->kind = Kind::aside;
  }
}

// 1, 2, 3, perhaps starting again in each command, or passing over a general's or a camp's row.
bool numbers_the_rows(const Rows& rows) {
  int before = 0;
  int line_before = 0;
  std::size_t restarts = 0;
  for (const Item* row : rows) {
    const int step = row->number.value - before;
    if (before > 0 && row->number.value == 1) {
      ++restarts;
    } else if (step < 1 || step > std::min(row->line - line_before, 5)) {
      return false;
    }
    before = row->number.value;
    line_before = row->line;
  }
  return restarts * 3 < rows.size() && (rows.size() > 1 || before == 1);
}

Objection settle_numbering(const Dialect& dialect, Items& items, std::vector<std::string>& notes) {
  const Rows labelled = units_in(items, {Form::label});
  for (std::size_t i = 1; i < labelled.size(); ++i) {
    const int number = labelled[i]->number.value;
    if (number == 1 || number > labelled[i - 1]->number.value) continue;
    return fault_at(labelled[i]->line, fmt::format("the {0} may number the line or count the units. Write "
                                                   "\"{0} x\" for a count, or number the lines in order.",
                                                   number));
  }
  make_single(labelled);
  if (const Rows serial = units_in(items, {Form::serial}); numbers_the_rows(serial)) make_single(serial);
  const Rows leading = units_in(items, {Form::leading});
  if (leading.size() >= (dialect.has_bases ? 3 : run_beyond_chance) && numbers_the_rows(leading) &&
      leading.size() == counted_units(items).size()) {
    notes.push_back(at_line(leading[0]->line,
                            "the numbers from here on run in order, so each line was read "
                            "as one unit. Write \"2 x\" for a count."));
    make_single(leading);
  }
  return std::nullopt;
}

// In MeG "8 Phalanx" is most often one UG of eight bases, but "2 x Phalanx" two UGs.
Objection weigh_as_bases(Rows rows, std::vector<std::string>& notes) {
  std::erase_if(rows, [](const Item* row) { return row->states_bases; });
  int sum = 0;
  int largest = 0;
  bool times = true;
  for (const Item* row : rows) {
    if (row->number.value < 2 || row->number.value > most_bases) return std::nullopt;
    sum += row->number.value;
    largest = std::max(largest, row->number.value);
    times = times && row->number.form == Form::times;
  }
  if (rows.empty()) return std::nullopt;
  if (times && largest < many_of_a_kind && sum <= most_ugs) {
    notes.push_back(at_line(
        rows[0]->line,
        fmt::format("the {0} was read as {0} UGs. For one UG, write \"{0} bases\".", rows[0]->number.value)));
    return std::nullopt;
  }
  if (sum <= most_ugs && (times || largest < many_of_a_kind)) {
    return fault_at(rows[0]->line,
                    fmt::format("the {0} may be bases or UGs. Write \"{0} bases\" or \"{0} UGs\", "
                                "here and on the lines like it.",
                                rows[0]->number.value));
  }
  notes.push_back(at_line(rows[0]->line,
                          "the numbers from here on were read as bases, so each line is one "
                          "UG. Write \"2 UGs\" for more."));
  make_single(rows);
  return std::nullopt;
}

Objection settle_bases(Items& items, std::vector<std::string>& notes) {
  if (std::any_of(items.begin(), items.end(), [](const Item& item) { return item.states_bases; })) {
    make_single(units_in(items, {Form::trailing}));
  }
  if (auto objection = weigh_as_bases(units_in(items, {Form::trailing}), notes)) return objection;
  return weigh_as_bases(units_in(items, {Form::times, Form::leading, Form::serial}), notes);
}

Objection check_counts(const Dialect& dialect, Items& items) {
  const Rows trailing = units_in(items, {Form::trailing});
  if (!trailing.empty() && !units_in(items, {Form::leading, Form::times}).empty()) {
    return fault_at(trailing[0]->line, fmt::format("the {} may be a count or points. Put the count first, as "
                                                   "on the other lines.",
                                                   trailing[0]->number.value));
  }
  const Rows missing = units_in(items, {Form::missing});
  if (!missing.empty() && !counted_units(items).empty()) {
    return fault_at(missing[0]->line, fmt::format("{} has no count. Write how many {}s it is, or 0 for none.",
                                                  in_quotes(missing[0]->unit.name), dialect.unit));
  }
  return std::nullopt;
}

struct Place {
  bool begun = false;    // A general or a unit has come before.
  bool counted = false;  // The list's units have counts.
  Kind before = Kind::gap;
  Kind after = Kind::gap;
};

// ADLG's "Masinissa (Ordinary)" is a general if it stands where generals do.
std::optional<Kind> kind_of_ordinary(const Place& place) {
  const bool ends_roll =
      place.before == Kind::general && place.after != Kind::unit && place.after != Kind::unmarked;
  const bool heads = (place.before != Kind::unit && place.counted) || ends_roll;
  if (heads || place.before == Kind::corps) return Kind::general;
  if (!place.counted && place.before == Kind::unit) return Kind::unit;
  return std::nullopt;
}

std::optional<Kind> kind_of_name(const Item& item, const Place& place) {
  const Words words(item.text);
  const bool opens = place.before != Kind::unit && place.before != Kind::general;
  const bool leads_units = place.after == Kind::unit || place.after == Kind::unmarked;
  if (!item.general.name.empty() && place.before != Kind::gap && place.after != Kind::heading) {
    return Kind::general;
  }
  // "Laelius (Competant)" above his units is no title.
  const bool described = item.unit.type && item.unit.type->find_first_of("0123456789") == std::string::npos;
  if (opens && described && place.counted && place.after == Kind::unit && !names_troops(words))
    return std::nullopt;
  if (!place.begun || (opens && place.after == Kind::heading)) return Kind::aside;
  if (words.is("cavalry,infantry,foot,mounted,skirmishers,light troops")) {
    if (opens && leads_units) return Kind::aside;
  } else if (names_troops(words)) {
    return Kind::unit;
  }
  if (!place.counted)
    return opens && !leads_units && place.before != Kind::heading ? Kind::aside : Kind::unit;
  if (place.before == Kind::gap || place.before == Kind::aside) return Kind::aside;
  return std::nullopt;
}

bool refers_to_general(const Items& items, const Item& item) {
  const Words words = Words(item.text).without(phrases::corps).without("s");
  return std::any_of(items.begin(), items.end(), [&](const Item& other) {
    return other.kind == Kind::general && !words.empty() && same_name(other.general.name, words.key());
  });
}

Objection settle_unmarked(const Dialect& dialect, Items& items) {
  Place place{false, !counted_units(items).empty()};
  for (std::size_t i = 0; i < items.size(); ++i) {
    Item& item = items[i];
    const bool named = item.kind == Kind::unmarked || (item.kind == Kind::aside && !item.unit.name.empty());
    place.after = kind_at(items, i + 1);
    if (named && refers_to_general(items, item)) {
      item.kind = Kind::corps;
    } else if (item.kind == Kind::unmarked) {
      const bool graded = item.unit.quality.has_value();
      const auto kind = graded ? kind_of_ordinary(place) : kind_of_name(item, place);
      if (!kind) {
        return fault_at(item.line,
                        fmt::format("it is not clear what {} is. Put a count before a {}, or // before a "
                                    "remark. For a general, write \"General\", his name and {}.",
                                    in_quotes(item.text), dialect.unit, choice_of(dialect.grades)));
      }
      item.kind = *kind;
      if (graded) item.general = {item.unit.name, *item.unit.quality};
    }
    place.begun =
        place.begun || item.kind == Kind::general || item.kind == Kind::unit || item.kind == Kind::corps;
    place.before = item.kind;
  }
  return std::nullopt;
}

// "Hastati 4" is a name if there is a "Hastati 3" too. Otherwise the 4 may be a count.
Objection check_numbered_names(Items& items) {
  const Rows rows = units_in(items, {Form::none});
  std::set<std::string> names;
  for (const Item* row : rows) names.insert(folded(row->unit.name));
  for (const Item* row : rows) {
    const std::size_t last = row->unit.name.rfind(' ') + 1;
    const int number = whole_number(row->unit.name.substr(last)).value_or(0);
    const std::string stem = row->unit.name.substr(0, last);
    if (number < 2 || names.contains(folded(stem + std::to_string(number - 1)))) continue;
    return fault_at(row->line,
                    fmt::format("the {} may be a count or part of the name. Put the count first.", number));
  }
  return std::nullopt;
}

}  // namespace

Objection settle_doubts(const Dialect& dialect, Items& items, std::vector<std::string>& notes) {
  settle_titles(items);
  if (auto objection = settle_numbering(dialect, items, notes)) return objection;
  if (dialect.has_bases) {
    if (auto objection = settle_bases(items, notes)) return objection;
  }
  if (auto objection = check_counts(dialect, items)) return objection;
  if (auto objection = settle_unmarked(dialect, items)) return objection;
  return dialect.has_bases ? std::nullopt : check_numbered_names(items);
}

}  // namespace tessera::lists
