// Splits the lines of a table into cells: CSV with any separator, Markdown, or columns lined up with spaces.
#pragma once

#include <cstddef>
#include <span>
#include <string>
#include <vector>

namespace tessera::lists {

// Stands for two or more spaces.
inline constexpr char aligned = ' ';

struct Row {
  std::vector<std::string> cells;
  std::size_t lines = 1;  // More when a quoted cell holds a line break.
};

// The row that begins at the first of the lines. Aligned cells take their places from the header's line.
Row split_row(std::span<const std::string> lines, char separator, const std::string& header_line);

}  // namespace tessera::lists
