#include "server/lists/cells.hpp"

#include <csv.h>

#include <algorithm>
#include <optional>

#include "protocol/text.hpp"
#include "server/lists/pieces.hpp"
#include "server/lists/words.hpp"

namespace tessera::lists {
namespace {

constexpr std::size_t most_lines_a_row = 8;

struct Collected {
  Row row;
  bool complete = false;
};

void collect_cell(void* text, std::size_t size, void* to) {
  auto& cells = static_cast<Collected*>(to)->row.cells;
  cells.push_back(size == 0 ? std::string() : std::string(static_cast<const char*>(text), size));
}

void end_row(int /*terminator*/, void* to) { static_cast<Collected*>(to)->complete = true; }

// Nothing if the quotation marks are not CSV's, as in: "Silver Shields" veterans.
std::optional<Row> csv_row(std::span<const std::string> lines, char separator) {
  csv_parser parser{};
  if (csv_init(&parser, CSV_STRICT | CSV_REPALL_NL) != 0) return std::nullopt;
  csv_set_delim(&parser, static_cast<unsigned char>(separator));
  csv_set_space_func(&parser, [](unsigned char c) { return c == ' ' ? 1 : 0; });
  Collected collected;
  for (std::size_t i = 0; i < std::min(lines.size(), most_lines_a_row) && !collected.complete; ++i) {
    const std::string line = lines[i] + '\n';
    if (csv_parse(&parser, line.data(), line.size(), collect_cell, end_row, &collected) != line.size()) break;
    collected.row.lines = i + 1;
  }
  csv_free(&parser);
  return collected.complete ? std::optional(collected.row) : std::nullopt;
}

Row plain_row(std::string_view line, char separator) {
  const auto cells = split(line, separator);
  return {{cells.begin(), cells.end()}};
}

struct Span {
  std::string text;
  int first = 0;
  int end = 0;
};

std::vector<Span> spans_of(std::string_view line) {
  std::vector<Span> spans;
  for (auto first = line.find_first_not_of(' '); first != std::string_view::npos;) {
    const std::size_t end = std::min(line.find("  ", first), line.size());
    const std::string_view text = line.substr(first, end - first);
    const int column = static_cast<int>(code_points(line.substr(0, first)));
    spans.push_back({std::string(text), column, column + static_cast<int>(code_points(text))});
    first = line.find_first_not_of(' ', end);
  }
  return spans;
}

// A row with cells left empty puts each of the others under the heading that it overlaps most.
Row aligned_row(std::string_view line, std::string_view header_line) {
  const auto spans = spans_of(line);
  const auto headings = spans_of(header_line);
  Row row;
  for (const Span& span : spans) {
    if (spans.size() < headings.size() && row.cells.size() < headings.size()) {
      const auto overlap = [&](const Span& heading) {
        return std::min(span.end, heading.end) - std::max(span.first, heading.first);
      };
      const auto best =
          std::max_element(headings.begin() + std::ssize(row.cells), headings.end(),
                           [&](const Span& a, const Span& b) { return overlap(a) < overlap(b); });
      row.cells.resize(static_cast<std::size_t>(best - headings.begin()));
    }
    row.cells.push_back(span.text);
  }
  return row;
}

Row raw_row(std::span<const std::string> lines, char separator, const std::string& header_line) {
  if (separator == aligned) return aligned_row(lines[0], header_line);
  if (separator == '|' && trimmed(header_line).starts_with('|')) {
    std::string_view line = trimmed(lines[0]);
    if (line.starts_with('|')) line.remove_prefix(1);
    return plain_row(line, separator);
  }
  const auto row = csv_row(lines, separator);
  return row ? *row : plain_row(lines[0], separator);
}

}  // namespace

Row split_row(std::span<const std::string> lines, char separator, const std::string& header_line) {
  Row row = raw_row(lines, separator, header_line);
  for (std::string& cell : row.cells) cell = tidy(without_markup(cell));
  return row;
}

}  // namespace tessera::lists
