// Knows a table's header by the usual names of its columns.
#pragma once

#include <cstdint>
#include <optional>
#include <span>
#include <string>
#include <vector>

#include "server/lists/terms.hpp"

namespace tessera::lists {

enum class Column : std::uint8_t {
  other,
  corps,
  general,
  grade,
  role,
  chief,  // Ticked.
  ally,   // Ticked.
  count,
  serial,  // "No." counts the units or numbers the rows.
  name,
  unit,   // A name, or a number as under "No.".
  units,  // A name or a count.
  type,
  details,
  quality,
  bases,
  points,
};

struct Header {
  char separator = ',';
  std::string line;
  std::vector<Column> columns;
  std::size_t lines = 1;

  bool has(Column column) const;
  bool has_units() const;
};

// The header that begins at the first of the lines, if one does.
std::optional<Header> read_header(const Dialect& dialect, std::span<const std::string> lines);

}  // namespace tessera::lists
