// Cuts a typed line into pieces at its punctuation, and takes off its bullet and its count.
#pragma once

#include <optional>
#include <string>
#include <string_view>
#include <vector>

#include "server/lists/item.hpp"

namespace tessera::lists {

struct Piece {
  std::string text;
  bool bracketed = false;
};
using Pieces = std::vector<Piece>;

struct CutLine {
  Pieces pieces;
  bool bulleted = false;
  bool emphatic = false;     // Set as a heading: "## Cavalry", "Cavalry:".
  std::optional<int> label;  // The 2 of "2. Triarii".
};

CutLine cut_line(std::string_view line);

// Without Markdown's emphasis, HTML's tags or a forum's.
std::string without_markup(std::string_view text);

// Takes "4", "4x", "4 x", "x4" or "4 units of" off the front, or "x4" off the end. A number that measures
// something else ("8 bases", "200 pts", "202 BC") is left.
std::optional<Number> take_count(std::string& text);

// True of "2-4 Triarii" and "2.5 Triarii".
bool starts_with_bad_count(std::string_view text);

// True of "8 bases", "44 pts" and "12".
bool is_measure(std::string_view text);

}  // namespace tessera::lists
