// Settles, from the lines around it, what a line alone leaves open.
#include <set>

#include "server/lists/item.hpp"

namespace tessera::lists {
namespace {

constexpr int most_ugs = 30;        // In any MeG army.
constexpr int many_of_a_kind = 6;   // Of UGs.
constexpr int most_of_a_name = 12;  // More is likely the list's number, points or total.
constexpr int most_of_a_type = 24;
constexpr std::size_t run_beyond_chance = 5;  // Four ADLG counts may run 1, 2, 3, 4.

using Rows = std::vector<Item*>;
using Notes = std::vector<std::string>;

Rows units_in(Items& items, std::initializer_list<Form> forms) {
  Rows rows;
  for (Item& item : items)
    if (item.kind == Kind::unit && ranges::count(forms, item.number.form) > 0) rows.push_back(&item);
  return rows;
}

Rows counted_units(Items& items) {
  return units_in(items, {Form::sure, Form::times, Form::leading, Form::trailing, Form::serial});
}

void make_single(const Rows& rows) {
  for (Item* row : rows) row->number = {1, Form::label};
}

bool is_unit(const Item& item) { return item.kind == Kind::unit || item.kind == Kind::unmarked; }

// What stands above the first general is the list's title, unless it plainly tells of troops. The number
// in "53 Republican Roman" is no count.
void settle_titles(Items& items) {
  const auto start = ranges::find_if(items, [](const Item& item) {
    return item.kind == Kind::corps || item.kind == Kind::heading ||
           (item.kind == Kind::general && !item.general.grade.empty());
  });
  const bool units_follow = std::any_of(start, items.end(), is_unit);
  for (Item& item : std::span(items.begin(), units_follow ? start : items.begin() + 1)) {
    const auto [value, form] = item.number;
    const bool titled = item.words.has(Word::title | Word::era);
    const bool of_troops = item.words.has(troops) || item.described;
    const bool counts = form == Form::leading || form == Form::times || form == Form::label;
    bool is_title = item.kind == Kind::general && titled && item.general.grade.empty() && !item.general.chief;
    if (is_unit(item) && counts)
      is_title = form != Form::times && (titled || !of_troops) && value > most_of_a_name;
    if (is_unit(item) && !counts)
      is_title = titled || (units_follow && !item.described && item.general.grade.empty());
    if (is_title)
      item = {form == Form::sure && value > 1 ? Kind::figure : Kind::aside, item.line, item.text,
              item.number};
    if (is_unit(item) && units_follow && !(of_troops && (counts || item.states_bases)) &&
        &item == items.data() && !is_unit(items[1]))
      item.doubted(Ask::count, "{} may be the list's title.", in_quotes(item.text));
  }
}

// 1, 2, 3, perhaps starting again in each command, or passing over a general's or a camp's row.
bool numbers_the_rows(const Rows& rows) {
  std::size_t restarts = 0;
  for (std::size_t i = 0; i < rows.size(); ++i) {
    const int step = rows[i]->number.value - (i > 0 ? rows[i - 1]->number.value : 0);
    const bool restarted = i > 0 && rows[i]->number.value == 1;
    if (!restarted && (step < 1 || step > std::min(rows[i]->line - (i > 0 ? rows[i - 1]->line : 0), 5)))
      return false;
    restarts += restarted ? 1 : 0;
  }
  return restarts * 3 < rows.size() && (rows.size() > 1 || rows[0]->number.value == 1);
}

void settle_numbering(const Dialect& dialect, Items& items, Notes& notes) {
  const Rows labelled = units_in(items, {Form::label});
  const auto falls = [](const Item* a, const Item* b) {
    return b->number.value > 1 && b->number.value <= a->number.value;
  };
  if (ranges::adjacent_find(labelled, falls) == labelled.end()) make_single(labelled);
  for (Item* row : labelled)
    if (row->number.value > 1)
      row->doubted(Ask::count, "the {} may number the line or count.", row->number.value);
  if (const Rows serial = units_in(items, {Form::serial}); numbers_the_rows(serial)) make_single(serial);
  const Rows leading = units_in(items, {Form::leading});
  if (leading.size() < (dialect.has_bases ? 3 : run_beyond_chance) ||
      leading.size() < counted_units(items).size())
    return;
  if (!numbers_the_rows(leading)) return;
  notes.push_back(at_line(leading[0]->line, "the numbers run in order, so each line was read as one unit."));
  make_single(leading);
}

// In MeG "8 Phalanx" is most often one UG of eight bases, but "2 x Phalanx" two UGs.
void weigh_as_bases(Rows rows, Notes& notes) {
  std::erase_if(rows, [](const Item* row) { return row->states_bases; });
  int sum = 0;
  int largest = 0;
  for (const Item* row : rows) sum += row->number.value;
  for (const Item* row : rows) largest = std::max(largest, row->number.value);
  const bool times = ranges::all_of(rows, [](const Item* row) { return row->number.form == Form::times; });
  const bool counts =
      largest > most_bases || ranges::any_of(rows, [](const Item* row) { return row->number.value < 2; });
  const bool bases = !counts && (sum > most_ugs || (!times && largest >= many_of_a_kind));
  if (bases)
    notes.push_back(at_line(rows[0]->line, "the numbers were read as bases, so each line is one UG."));
  for (Item* row : rows) {
    const bool is_few = row->number.value < many_of_a_kind;
    if (bases && (times || !is_few || row->number.form != Form::times)) {
      make_single({row});
    } else if (!(counts ? is_few : times && largest < many_of_a_kind)) {
      // A row with parts is more than one UG, so no answer in bases would mend it.
      const Ask asked = row->parts.empty() ? Ask::bases : Ask::count;
      row->doubted(asked, "the {} may be bases or UGs.", row->number.value);
    }
  }
}

void settle_counts(const Dialect& dialect, Items& items, Notes& notes) {
  if (dialect.has_bases) {
    if (ranges::any_of(items, &Item::states_bases)) make_single(units_in(items, {Form::trailing}));
    weigh_as_bases(units_in(items, {Form::trailing}), notes);
    weigh_as_bases(units_in(items, {Form::times, Form::leading, Form::serial}), notes);
  }
  const bool counts_lead = !units_in(items, {Form::leading, Form::times}).empty();
  int sum = 0;
  for (const Item* row : counted_units(items)) sum += row->number.value;
  std::set<std::string> seen;
  for (int in_corps = 0; Item & item : items) {
    const auto [value, form] = item.number;
    std::string& name = item.unit.name;
    if (item.kind == Kind::corps || item.kind == Kind::general) in_corps = 0;
    if (item.kind != Kind::unit) continue;
    if (form == Form::trailing && counts_lead)
      item.doubted(Ask::count, "the {} may be a count or points.", value);
    if (form == Form::missing && sum > 0) item.doubted(Ask::count, "{} has no count.", in_quotes(name));
    // Among counted lines "Cohort 1" may be a heading.
    if (form == Form::in_name && counts_lead && !item.described && value == 1) {
      item.kind = Kind::unmarked;
      continue;
    }
    // "Hastati 4" is a name if there is a "Hastati 3" too.
    const std::string stem = name.substr(0, name.rfind(' '));
    if (form == Form::in_name) seen.insert(folded(name));
    if (form == Form::in_name &&
        (value == 1 || seen.contains(fmt::format("{} {}", folded(stem), value - 1)))) {
      make_single({&item});
    } else if (form == Form::in_name) {
      name = stem;
      item.doubted(Ask::count, "the {} may be a count or part of the name.", value);
    } else if (value > (item.words.has(troops) && !dialect.has_bases ? most_of_a_type : most_of_a_name)) {
      item.doubted(Ask::count, "{} is a great many of {}.", value, in_quotes(name));
    }
    const bool is_sum = ((in_corps += value) == value * 2 || sum == value * 2) && value >= many_of_a_kind;
    if (is_sum && (form == Form::sure || !is_capitalised(name)) && !item.words.has(troops))
      item.doubted(Ask::count, "the {} may be the total.", value);
    if (item.words.has(Word::corps) && (form == Form::sure || !item.words.has(troops | Word::name)))
      item.doubted(Ask::count, "{} may be a heading.", in_quotes(name));
    if (item.sentence) item.doubted(Ask::count, "{} reads like a sentence.", in_quotes(name));
  }
}

// "4 Light infantry, 2 bow, 2 sling" is four units. "4 Knights, 2 Templars" and "4 Cav: 2 Kn, 2 LH" may be.
void settle_breakdowns(Items& items) {
  const Rows rows = counted_units(items);
  std::vector<std::span<Item* const>> lines;
  for (auto first = rows.begin(); first != rows.end(); first += std::ssize(lines.back())) {
    lines.emplace_back(
        first, std::find_if(first, rows.end(), [&](const Item* row) { return row->line != (*first)->line; }));
  }
  const bool one_a_line =
      ranges::count(lines, 1U, [](const auto& line) { return line.size(); }) * 2 > std::ssize(lines);
  for (const auto& line : lines) {
    Item& whole = *line[0];
    Words words;
    int left = whole.number.value;
    for (const Item* part : line.subspan(1)) {
      words.add(part->words);
      left -= part->number.value;
    }
    const bool are_arms = !words.has(men | Word::name);
    if (whole.emphatic && left == 0 && line.size() > 2 && !are_arms)
      whole.doubted(Ask::count, "the {} may be the sum of the counts after it.", whole.number.value);
    if (left < 0 || words.has(Word::branch | Word::light | Word::weight | Word::elephant | Word::size) ||
        !(one_a_line || (are_arms && left == 0)))
      continue;
    for (Item* part : line.subspan(1)) {
      if (are_arms && whole.unit.light == true && !part->unit.quality && part->parts.empty() &&
          whole.parts.empty())
        part->kind = Kind::gap;
      else
        part->doubted(Ask::count, "{} may be among the {} before.", in_quotes(part->unit.name),
                      whole.number.value);
    }
  }
}

struct Place {
  bool counted = false;   // The list's units have counts.
  bool measured = false;  // Counts or bases.
  bool formal = false;    // Most have counts or descriptions, so a bare name stands out.
  bool spaced = false;    // Every other line is empty, so a gap means nothing.
  bool begun = false;     // A general or a unit has come before.
  bool headed = false;    // So has a heading.
  bool among_generals = false;
  Kind before = Kind::gap;
  Kind after = Kind::gap;
  bool leads = false;  // A unit comes next, perhaps after a gap.
};

// Unmarked still, if it is in doubt.
Kind kind_of_unmarked(const Item& item, const Place& place) {
  using enum Kind;
  const bool of_troops = item.words.has(troops);
  const bool opens = place.before != unit && place.before != general;
  if (item.sentence) return of_troops || item.words.has(ranks) ? unmarked : aside;
  if (place.among_generals && !of_troops) return general;
  // ADLG's "Masinissa (Ordinary)" is a general if it stands where generals do.
  if (!item.general.grade.empty()) {
    const bool ends_roll = place.before == general && place.after != unit && place.after != unmarked;
    if ((place.before != unit && place.counted) || ends_roll || place.before == corps) return general;
    return !place.counted && place.before == unit ? unit : unmarked;
  }
  const bool of_class = item.words.has(Word::units) && !item.words.has(Word::name | numbers | ranks);
  const bool may_head = !item.described || item.words.only(ranks) || item.words.has(Word::units);
  if (place.leads && may_head && (item.emphatic || of_class || item.words.has(Word::corps))) return heading;
  // "Ghaznavids (mostly cavalry)" may be a title or a remark, where units have counts or bases.
  const bool is_odd = !item.states_bases && (item.wordy || !(place.begun || place.headed));
  const Kind as_unit = is_odd && place.measured ? unmarked : unit;
  if (item.described || key_of(item.text) == "elephant") return as_unit;
  const bool names_class =
      item.words.only(Word::branch | Word::light | Word::weight | Word::ally | Word::formation | ranks) &&
      item.words.has(Word::branch | Word::light | Word::weight | ranks) && place.leads;
  if (names_class && (place.before != unit || place.headed || !place.counted))
    return place.formal ? heading : unmarked;
  const bool is_title = item.words.has(Word::title) || (!place.begun && (place.formal || !place.leads));
  if (!of_troops && (is_title || (opens && (place.after == heading || place.after == general)))) return aside;
  if (!place.formal) return as_unit;
  // "Laelius (Good)" above his units is no heading.
  if (of_troops || !opens || place.spaced || !place.counted || (item.unit.type && place.leads))
    return unmarked;
  return place.leads ? heading : aside;
}

void settle_unmarked(const Dialect& dialect, Items& items) {
  std::set<std::string> generals;
  for (const Item& item : items) generals.insert(item.kind == Kind::general ? key_of(item.general.name) : "");
  const auto bare = ranges::count_if(
      items, [](const Item& item) { return item.kind == Kind::unmarked && !item.described; });
  const auto gaps = ranges::count(items, Kind::gap, &Item::kind);
  const bool counted = !counted_units(items).empty();
  Place place{counted, counted || ranges::any_of(items, &Item::states_bases),
              counted || ranges::count_if(items, is_unit) >= bare * 3,
              gaps > 4 && gaps * 2 + 1 >= std::ssize(items)};
  for (Item& item : std::span(items.begin(), items.end() - 2)) {
    place.after = (&item)[1].kind;
    place.leads = is_unit((&item)[place.after == Kind::gap ? 2 : 1]);
    if (item.kind == Kind::unmarked) {
      // A table's title may have several lines.
      const auto rest = std::span(&item, std::min(&item + 5, &items.back()));
      const auto next = ranges::find_if(rest, [](const Item& one) {
        return one.kind == Kind::heading || one.kind > Kind::unmarked || one.described;
      });
      if (next != rest.end() && next->kind == Kind::heading && next->words.has(Word::column))
        place.after = Kind::heading;
      const std::string key = key_of(item.text);
      const bool names_general =
          generals.contains(key.substr(0, std::min(key.find(" s "), key.find(" corps"))));
      item.kind = names_general ? Kind::corps : kind_of_unmarked(item, place);
      if (item.kind == Kind::general) item.general.name = item.unit.name;
      if (!is_unit(item)) item.doubt.clear();
    }
    if (item.kind == Kind::unmarked) {
      const bool is_troops = item.words.has(troops) && !item.sentence;
      if (!is_troops && (counted || item.sentence)) item.number.value = 0;
      if (is_troops && counted) item.doubted(Ask::count, "{} has no count.", in_quotes(item.text));
      item.doubted(Ask::kind, "it is not clear what {} is: a {}, a general or a remark.",
                   in_quotes(item.text), dialect.unit);
      item.kind = Kind::unit;
    }
    if (item.kind != Kind::general && (item.kind != Kind::gap || place.before == Kind::general))
      place.among_generals = item.kind == Kind::heading && item.words.has(Word::generals);
    place.begun = place.begun || item.kind > Kind::unmarked;
    place.headed = place.headed || item.kind == Kind::heading;
    place.before = item.kind;
  }
}

// Units under "SuGs" or "Light troops" are light, and those under "Elite" are so, unless they say otherwise.
void apply_headings(Items& items) {
  Unit said;
  int line_before = 0;
  bool lasts = false;  // Past a gap.
  for (Item& item : std::span(items.begin(), items.end() - 1)) {
    const Form form = item.number.form;
    const bool alone = std::exchange(line_before, item.line) != item.line && (&item)[1].line != item.line;
    if (item.kind == Kind::heading)
      said = {.quality = item.unit.quality,
              .light = item.words.has(Word::sug | Word::light) && !item.words.has(Word::tug | Word::corps)};
    if (item.kind == Kind::figure && alone && (form == Form::sugs || form == Form::tugs))
      said = {.light = form == Form::sugs};
    if (item.kind == Kind::heading || item.kind == Kind::figure)
      lasts = item.words.has(classes) || item.kind == Kind::figure;
    if (item.kind == Kind::heading && item.words.has(Word::ally)) (&item)[1].general.ally = true;
    const bool commands = item.kind == Kind::corps || (item.kind == Kind::general && !item.among_units);
    if (commands ||
        (item.kind == Kind::gap && !lasts && &item != items.data() && (&item)[-1].kind == Kind::unit))
      said = {};
    if (!item.unit.light && !item.unit.elephant) item.unit.light = said.light;
    if (!item.unit.quality) item.unit.quality = said.quality;
  }
}

// "3 generals", their names and "all Competent" may each have a line of their own.
void settle_generals(Items& items) {
  const auto is_open = [](const Item& item) { return item.kind == Kind::general && item.ask == Ask::copies; };
  const auto is_known = [&](const Item& item) { return item.kind == Kind::general && !is_open(item); };
  const auto stated = ranges::find(items, Form::generals, [](const Item& item) { return item.number.form; });
  if (stated != items.end() && ranges::none_of(items, is_known)) {
    const auto count = static_cast<std::size_t>(std::min(stated->number.value, most_of_a_name + 1));
    const Item general{Kind::general, stated->line};
    items.insert(items.erase(stated), count, general);
  }
  for (auto open = items.begin(); (open = std::find_if(open, items.end(), is_open)) != items.end(); ++open) {
    for (auto man = open; man != items.begin() && is_known(*--man) && man->general.grade.empty();) {
      man->general.grade = open->general.grade;
      *open = {Kind::gap, open->line, "", {}, {}, open->general};
    }
  }
}

}  // namespace

void weigh_together(const Dialect& dialect, Items& items, Notes& notes) {
  // "Otto, attached to the Guards" only points at them, if they have a line of their own.
  const auto points = [](const Item& item) { return item.among_units && item.number.form == Form::label; };
  for (Item& item : items) {
    const auto is_it = [&](const Item& row) { return !points(row) && row.unit.name == item.unit.name; };
    if (points(item) && ranges::any_of(items, is_it)) item = {Kind::aside, item.line, item.text};
  }
  items.resize(items.size() + 2);  // Gaps, so that every line has neighbours.
  settle_generals(items);
  settle_titles(items);
  settle_numbering(dialect, items, notes);
  settle_counts(dialect, items, notes);
  settle_unmarked(dialect, items);
  settle_breakdowns(items);
  apply_headings(items);
}

}  // namespace tessera::lists
