// Tables: CSV with any separator, Markdown, or columns lined up with spaces.
#pragma once

#include "server/lists/item.hpp"

namespace tessera::lists {

// clang-format off
enum class Column : std::uint8_t {
  other, corps, general, grade, role, chief, ally, count, name, type, details, quality, light, bases, points,
  serial,  // "No." counts the units or numbers the rows.
  unit,    // A name, or a number as under "No.".
  units,   // A name or a count.
};
// clang-format on

using Lines = std::span<const std::string>;

struct Row {
  std::vector<std::string> cells;
  std::size_t lines = 1;  // More when a quoted cell holds a line break.
};

struct Header {
  char separator = ',';                     // A space stands for two or more.
  bool fenced = false;                      // Each line opens with the separator.
  std::vector<std::pair<int, int>> places;  // Where each heading starts and ends, if they are lined up.
  std::vector<Column> columns;
  std::size_t lines = 1;

  bool has(Column column) const { return ranges::count(columns, column) > 0; }
  bool has_units() const {
    return has(Column::name) || has(Column::unit) || has(Column::units) || has(Column::type);
  }
};

// The header or the row that begins at the first of the lines.
std::optional<Header> read_header(const Dialect& dialect, Lines lines);
Row split_row(Lines lines, const Header& header);

Items read_row(const Dialect& dialect, const Header& header, int line, const Row& row);

}  // namespace tessera::lists
