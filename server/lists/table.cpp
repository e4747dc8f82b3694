#include "server/lists/table.hpp"

#include <csv.h>

namespace tessera::lists {
namespace {

constexpr std::size_t most_lines_a_row = 8;

// clang-format off
constexpr std::pair<Column, std::string_view> headings[] = {
  {Column::corps, "corps,command,cmd,division,wing,corps no,command no,commandement"},
  {Column::general, "general,generals,commander,commanders,leader,general name,general s name,"
   "commander name,corps commander,led by,generaux,commandant"},
  {Column::grade, "grade,rating,ability,competence,level,rank,general grade,general quality,general type,"
   "commander grade,commander quality,commander type,command value,valeur,niveau"},
  {Column::role, "role,position,status,statut"},
  {Column::chief, "c in c,cinc,chief"},
  {Column::ally, "ally,allied,unreliable,allie"},
  {Column::count, "qty,quantity,count,amount,nb,nbr,nombre,qte,quantite,anzahl,cantidad,x,how many,"
   "no of units,number of units,of units,no units,unit count,no of ugs,number of ugs"},
  {Column::serial, "no,nr,n,num,number,id,ug no,ug number,unit no,unit number"},
  {Column::name, "name,names,unit name,ug name,troop name,description,unit description,troop description,"
   "designation,nom"},
  {Column::unit, "unit,ug,unit group,troop,unite,troupe"},
  {Column::units, "units,ugs,tugs,sugs,troops,unites,troupes"},
  {Column::type, "type,troop type,unit type,ug type,troops type,type de troupe,type d unite"},
  {Column::details, "class,category,tug sug,sug tug,formation,training,training and formation,protection,"
   "armour,armor,weapon,weapons,abilities,special,special abilities,characteristics,options,notes,"
   "capacites"},
  {Column::quality, "quality,qual,morale,unit quality,troop quality,qualite"},
  {Column::light, "skirmisher,skirmishers,skirmish,sug,light"},
  {Column::bases, "bases,base,size,ug size,elements,stands,no of bases,number of bases,of bases"},
  {Column::points, "points,pts,cost,unit cost,total,total cost,total points,budget,ap,cout"},
};
// clang-format on

Column column_of(const std::string& cell) {
  static const auto by_key = [] {
    std::unordered_map<std::string_view, Column> columns;
    for (const auto& [column, phrases] : headings)
      for (const std::string_view phrase : split(phrases)) columns[phrase] = column;
    return columns;
  }();
  const auto found = by_key.find(cell == "#" ? "no" : key_of(cell.substr(0, cell.find('(', 1))));
  return found == by_key.end() ? Column::other : found->second;
}

// "Name", "Grade" and "Quality" are said of both generals and units: the other columns tell which.
void settle_shared_names(Header& header) {
  using enum Column;
  const bool counts_units = header.has(count) || header.has(bases) || header.has(unit) || header.has(units);
  const bool of_generals =
      header.has(general) || header.has(role) || (header.has(grade) && !header.has(type));
  const auto first = ranges::find(header.columns, quality);
  if (ranges::count(header.columns, quality) > 1 && first > header.columns.begin() && first[-1] == general)
    *first = grade;
  if (header.has(grade) && header.has(quality)) return;
  if (of_generals && !counts_units && (!header.has(general) || !header.has(name) || header.has(grade))) {
    ranges::replace(header.columns, name, general);
    ranges::replace(header.columns, quality, grade);
    ranges::replace(header.columns, type, role);
  } else if (!header.has(general) && !header.has(corps)) {
    ranges::replace(header.columns, grade, quality);
  }
}

// With no lines if the quotation marks are not CSV's, as in: "Silver Shields" veterans.
Row csv_row(Lines lines, char separator) {
  Row row{{}, 0};
  csv_parser parser{};
  if (csv_init(&parser, CSV_STRICT | CSV_REPALL_NL) != 0) return row;
  csv_set_delim(&parser, static_cast<unsigned char>(separator));
  csv_set_space_func(&parser, [](unsigned char c) { return c == ' ' ? 1 : 0; });
  const auto add_cell = [](void* text, std::size_t size, void* to) {
    static_cast<Row*>(to)->cells.emplace_back(size == 0 ? "" : static_cast<const char*>(text), size);
  };
  const auto end_row = [](int /*terminator*/, void* to) { static_cast<Row*>(to)->lines = 1; };
  for (std::size_t i = 0; i < std::min(lines.size(), most_lines_a_row) && row.lines == 0; ++i) {
    const std::string line = lines[i] + '\n';
    if (csv_parse(&parser, line.data(), line.size(), add_cell, end_row, &row) != line.size()) break;
    row.lines *= i + 1;
  }
  csv_free(&parser);
  return row;
}

// The cells of a line that is lined up with spaces, and where each starts and ends.
Row aligned_cells(std::string_view line, std::vector<std::pair<int, int>>& places) {
  Row row;
  int spare_bytes = 0;
  for (auto first = line.find_first_not_of(' '); first != std::string_view::npos;) {
    const std::string& text = row.cells.emplace_back(line.substr(first, line.find("  ", first) - first));
    const int start = static_cast<int>(first) - spare_bytes;
    places.emplace_back(start, start + static_cast<int>(code_points(text)));
    spare_bytes += static_cast<int>(text.size() - code_points(text));
    first = line.find_first_not_of(' ', first + text.size());
  }
  return row;
}

// A row with cells left empty puts each of the others under the heading that it overlaps most.
Row aligned_row(std::string_view line, const Header& header) {
  std::vector<std::pair<int, int>> places;
  const Row filled = aligned_cells(line, places);
  Row row;
  for (std::size_t i = 0; i < places.size(); ++i) {
    const auto overlap = [&](std::pair<int, int> heading) {
      return std::min(places[i].second, heading.second) - std::max(places[i].first, heading.first);
    };
    for (auto at = row.cells.size(); places.size() < header.places.size() && at + 1 < header.places.size();
         ++at) {
      if (overlap(header.places[at + 1]) <= overlap(header.places[at])) break;
      row.cells.emplace_back();
    }
    row.cells.push_back(filled.cells[i]);
  }
  return row;
}

}  // namespace

Row split_row(Lines lines, const Header& header) {
  Row row = header.separator == ' ' ? aligned_row(lines[0], header) : csv_row(lines, header.separator);
  if (row.lines == 0 || header.fenced) {
    const std::string_view line = header.fenced ? trimmed(lines[0]) : lines[0];
    const auto cells = split(line.substr(header.fenced ? start_among(line, {"|"}) : 0), header.separator);
    row = {{cells.begin(), cells.end()}};
  }
  for (std::string& cell : row.cells) cell = tidy(without_markup(cell));
  return row;
}

std::optional<Header> read_header(const Dialect& dialect, Lines lines) {
  for (const char separator : {'\t', ';', '|', ',', ':', ' '}) {
    if (lines[0].find(separator) == std::string::npos) continue;
    Header header{separator, separator == '|' && trimmed(lines[0]).starts_with('|')};
    const Row row = split_row(lines, header);
    for (const std::string& cell : row.cells) header.columns.push_back(column_of(cell));
    const auto known = std::ssize(row.cells) - ranges::count(header.columns, Column::other);
    const auto unknown = std::ssize(row.cells) - known - ranges::count(row.cells, "");
    if (known < 2 || unknown > known * 2 || (known == 2 && unknown > 1)) continue;
    if (!header.has_units() && !header.has(Column::general) && !header.has(Column::grade)) continue;
    const auto is_value = [&](const std::string& cell) {
      return whole_number(cell) || clause_of(tokens_of(dialect, cell)).has(Word::grade | Word::quality);
    };
    if (ranges::any_of(row.cells, is_value)) continue;
    if (separator == ' ') aligned_cells(lines[0], header.places);
    header.lines = row.lines;
    settle_shared_names(header);
    return header;
  }
  return std::nullopt;
}

}  // namespace tessera::lists
