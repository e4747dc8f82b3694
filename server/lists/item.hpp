// What one line of a list says, before the lines are weighed together into an army.
#pragma once

#include <cstdint>
#include <optional>
#include <string>
#include <string_view>
#include <vector>

#include "protocol/army.hpp"
#include "protocol/result.hpp"

namespace tessera::lists {

enum class Kind : std::uint8_t {
  gap,
  heading,
  aside,     // A title, a camp or a remark: passed over with a note.
  unmarked,  // Could be a unit, a title or a general: its neighbours decide.
  corps,
  general,
  unit,
  total,
  break_point,
};

// How a number was written, which decides what else it might mean.
enum class Form : std::uint8_t {
  none,
  missing,   // An empty cell where a count may be due.
  sure,      // "2 UGs".
  times,     // "2 x", or under "Qty".
  leading,   // "2 Triarii".
  trailing,  // "Triarii (2)": may be points.
  serial,    // Under "No.": may number the rows.
  label,     // "2. Triarii".
  tugs,      // A total of TuGs alone.
  sugs,
};

// A MeG UG has from 2 bases to this many.
inline constexpr int most_bases = 12;

struct Number {
  int value = 1;
  Form form = Form::none;
};

struct Item {
  Kind kind = Kind::gap;
  int line = 0;
  std::string text;  // As written, for messages. For a corps, its label.
  Number number;
  bool states_bases = false;
  bool by_column = false;  // A general named in the row of his units.
  General general;         // With no grade if this only refers to him.
  Unit unit;
};
using Items = std::vector<Item>;

inline std::string at_line(int line, std::string_view sentence) {
  return "Line " + std::to_string(line) + ": " + std::string(sentence);
}

inline Refusal fault_at(int line, std::string_view sentence) {
  return {Code::bad_request, at_line(line, sentence)};
}

}  // namespace tessera::lists
