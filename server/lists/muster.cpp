// Turns a list's items into an army's rows and their doubts, and checks its figures against them.
#include "protocol/limits.hpp"
#include "server/lists/item.hpp"

namespace tessera::lists {
namespace {

constexpr std::size_t most_notes = 20;
constexpr int usual_most = 4;
constexpr int most_units = static_cast<int>(limits::units);

// No unit costs fewer points, so an unlabelled total this many times the units is the army's points.
constexpr int fewest_points_a_unit = 3;

ListRow part_of(ListRow row, int count, const Part& part = {}) {
  row.count = count;
  if (part.unit.quality) row.unit->quality = part.unit.quality;
  if (part.unit.light) row.unit->light = true;
  if (part.unit.elephant) row.unit->elephant = true;
  return row;
}

std::vector<Mend> parts_of(const ListRow& row, const Part& part) {
  std::vector<Mend> mends{{"None " + part.said(), {row}}};
  for (int count = 1; count < std::min(row.count, most_bases); ++count)
    mends.push_back({fmt::format("{} {}", count, part.said()),
                     {part_of(row, row.count - count), part_of(row, count, part)}});
  mends.push_back({"All " + part.said(), {part_of(row, row.count, part)}});
  return mends;
}

void add_grades(const Dialect& dialect, int line, General general, std::string_view noun,
                std::vector<Mend>& mends) {
  for (const Term& grade : dialect.grades) {
    general.grade = grade.name;
    mends.push_back({capitalised(general.grade + std::string(noun)), {{line, 1, general}}});
  }
}

// The likely answers to an item's doubt, so that a player need only pick one. `row` is its best reading.
std::vector<Mend> mends_for(const Dialect& dialect, const Item& item, const ListRow& row) {
  std::vector<Mend> mends;
  std::vector<ListRow> rows{row};
  switch (item.ask) {
    case Ask::bases:
      return {{fmt::format("1 UG of {} bases", row.count), {part_of(row, 1)}},
              {counted(row.count, "UG"), rows}};
    case Ask::part:
      return parts_of(row, item.parts[0]);
    case Ask::quality:
      for (const Term& quality : dialect.qualities) {
        rows[0].unit->quality = quality.name;
        mends.push_back({capitalised(std::string(quality.name)), rows});
      }
      return mends;
    case Ask::copies:
      for (int count = 1; count <= usual_most; ++count) {
        mends.push_back({counted(count, "general"), rows});
        rows.push_back({row.line, 1, General{"", row.general->grade, std::nullopt, row.general->ally}});
      }
      return mends;
    case Ask::chief:
      rows[0].general->chief = true;
      if (item.title.empty()) return {{"Not the C-in-C", {row}}};
      return {{"The C-in-C", rows}, {"Not the C-in-C", {row}}};
    case Ask::count:
      for (int count = 1; count <= usual_most; ++count)
        mends.push_back({counted(count, dialect.unit), {part_of(row, count)}});
      if (row.count > usual_most) mends.push_back({counted(row.count, dialect.unit), rows});
      break;
    case Ask::kind:
      mends.push_back({counted(1, dialect.unit), {part_of(row, 1)}});
      add_grades(dialect, row.line, {row.unit->name}, " general", mends);
      break;
    case Ask::grade:
      add_grades(dialect, row.line, *row.general, "", mends);
      break;
  }
  mends.push_back({"Leave it out", {}});
  return mends;
}

// The plain units come first, so that a doubt is about them.
std::vector<ListRow> rows_of(Item& item) {
  if (item.kind == Kind::general) return {{item.line, 1, item.general}};
  if (item.kind != Kind::unit) return {};
  if (item.unit.light == false) item.unit.light.reset();
  std::vector<ListRow> rows{{item.line, item.number.value, std::nullopt, item.unit}};
  for (Part& part : item.parts) {
    if (part.count == 0 || part.count > rows[0].count) {
      item.doubted(Ask::part, "it is not clear how many of {} are {}.", in_quotes(item.unit.name),
                   part.said());
      std::swap(item.parts[0], part);
      break;
    }
    rows[0].count -= part.count;
    rows.push_back(part_of(rows[0], part.count, part));
  }
  if (rows[0].count == 0 && item.doubt.empty()) rows.erase(rows.begin());
  return rows;
}

using Sums = Each<Summed, int>;

Summed summed_by(Form form) {
  if (form == Form::tugs || form == Form::sugs) return form == Form::sugs ? Summed::sugs : Summed::tugs;
  return form == Form::generals ? Summed::generals : Summed::units;
}

// Returns the sums of the rows before each item, and of them all.
std::vector<Sums> add_rows(const Dialect& dialect, Items& items, ListReading& reading) {
  std::vector<Sums> sums(1);
  for (Item& item : items) {
    Sums sum = sums.back();
    if (item.kind == Kind::unit && sum[Summed::units] + item.number.value > most_units) {
      item.doubt.clear();
      item.doubted(Ask::count, "with these {} the army has more than {} {}s.",
                   std::exchange(item.number.value, 0), most_units, dialect.unit);
    }
    const auto rows = rows_of(item);
    Doubt doubt{item.line, item.doubt, rows.empty() ? std::nullopt : std::optional(std::ssize(reading.rows))};
    if (!item.doubt.empty() && doubt.row) doubt.mends = mends_for(dialect, item, rows[0]);
    if (!item.doubt.empty()) reading.doubts.push_back(std::move(doubt));
    for (const ListRow& row : rows) {
      sum[row.unit ? Summed::units : Summed::generals] += row.count;
      if (row.unit) sum[row.unit->light ? Summed::sugs : Summed::tugs] += row.count;
      reading.rows.push_back(row);
    }
    sums.push_back(sum);
    const bool is_left =
        item.kind == Kind::aside || item.kind == Kind::unit ||
        (item.kind == Kind::heading && item.words.has(Word::name) && (&item)[1].line != item.line);
    if (!is_left || !rows.empty() || reading.notes.size() >= most_notes) continue;
    const char* fate = item.words.has(Word::camp) ? " is not counted as a unit." : " was passed over.";
    reading.notes.push_back(at_line(item.line, in_quotes(item.text) + fate));
  }
  return sums;
}

// A total may be of the whole army, or of the command above or below it.
void check_totals(const Dialect& dialect, const Items& items, const std::vector<Sums>& sums,
                  ListReading& reading) {
  std::vector<Sums> edges(2);
  for (std::size_t i = 0; i < items.size(); ++i) {
    const Kind kind = items[i].kind;
    const bool divides =
        kind == Kind::corps || kind == Kind::figure || (kind == Kind::general && !items[i].among_units);
    if (divides && sums[i][Summed::units] > edges.back()[Summed::units]) edges.push_back(sums[i]);
  }
  edges.push_back(sums.back());
  const auto is_total = [](const Item& item) {
    return item.kind == Kind::figure && item.number.form < Form::break_point;
  };
  const bool is_only = ranges::count_if(items, is_total) == 1;
  const Sums* edge = &edges[1];
  for (std::size_t i = 0; i < items.size(); ++i) {
    const auto [value, form] = items[i].number;
    if (!is_total(items[i]) || (sums.back()[Summed::units] == 0 && form != Form::generals)) continue;
    const bool is_last = sums[i][Summed::units] == sums.back()[Summed::units];
    const Summed sum = summed_by(form);
    while ((*edge)[Summed::units] < sums[i][Summed::units]) ++edge;
    const int whole = sums.back()[sum];
    const int above = is_last && is_only ? whole : edge[0][sum] - edge[-1][sum];
    const bool is_points = form == Form::total && value >= (above > 0 ? above : whole) * fewest_points_a_unit;
    if (value == whole || is_points ||
        (value > 0 && (value == above || value == edge[1][sum] - edge[0][sum])))
      continue;
    const Each<Summed, std::string_view> nouns{{"general", dialect.unit, "TuG", "SuG"}};
    const std::string text = fmt::format("the total is {}, but the rows add up to {}.", value,
                                         counted(above > 0 && !is_last ? above : whole, nouns[sum]));
    reading.doubts.push_back({items[i].line, text, {}, {}, sum, value});
  }
}

// Generals and "21 units" are enough for an army.
void take_figures(const Items& items, ListReading& reading) {
  ArmyList& army = reading.army;
  std::optional<int> stated;
  int by_class = 0;
  for (const Item& item : items) {
    const auto [value, form] = item.number;
    if (item.kind != Kind::figure) continue;
    if (form == Form::tugs || form == Form::sugs) by_class = std::min(by_class + value, most_units + 1);
    if (form != Form::break_point && (form != Form::sure || army.units)) continue;
    auto& held = form == Form::sure ? stated : army.break_point;
    const char* what = form == Form::sure ? "total" : "break point";
    if (value < 1 || value > most_units) {
      reading.doubts.push_back({item.line, fmt::format("a {} is from 1 to {}.", what, most_units)});
    } else if (held.value_or(value) != value) {
      reading.doubts.push_back(
          {item.line, fmt::format("the {} is {} here but {} above.", what, value, *held)});
    } else {
      held = value;
    }
  }
  if (!stated && by_class > 0 && by_class <= most_units) stated = by_class;
  if (!army.units) army.unit_count = stated;
}

}  // namespace

void muster(const Dialect& dialect, Items& items, ListReading& reading) {
  check_totals(dialect, items, add_rows(dialect, items, reading), reading);
  fill_from_rows(reading.army, reading.rows);
  take_figures(items, reading);
  if (reading.army.generals.empty()) {
    const auto mention = ranges::find_if(items, [](const Item& item) { return item.words.has(roles); });
    const ListRow nobody{(mention == items.end() ? items[0] : *mention).line, 0, General{"General 1"}};
    reading.doubts.push_back({nobody.line, "the list names no general.", std::ssize(reading.rows),
                              mends_for(dialect, {.ask = Ask::grade}, nobody)});
    reading.rows.push_back(nobody);
  }
  const int last = static_cast<int>(reading.lines.size());
  if (!reading.army.unit_count)
    reading.doubts.push_back(
        {last, fmt::format("the list has no {}s.", dialect.unit), {}, {}, Summed::units});
  ranges::stable_sort(reading.doubts, {}, &Doubt::line);
}

}  // namespace tessera::lists
