// What one line of a list says, and the steps from lines to an army.
#pragma once

#include <fmt/core.h>

#include "protocol/list_reading.hpp"
#include "protocol/result.hpp"
#include "server/lists/tokens.hpp"

namespace tessera::lists {

// An aside is a title, a camp or a remark. What is unmarked has no count, so its neighbours decide what it
// is.
enum class Kind : std::uint8_t { gap, heading, aside, unmarked, corps, general, unit, figure };

// What the player is asked to choose, to settle a doubt.
enum class Ask : std::uint8_t { count, bases, quality, part, grade, copies, chief, kind };

struct Number {
  int value = 1;
  Form form = Form::none;
};

// Some of a row's units, which differ from the rest. With a count of 0, the list does not say how many.
struct Part {
  int count = 0;
  Unit unit;

  std::string said() const { return unit.quality.value_or(unit.light ? "light" : "elephants"); }
};

struct Item {
  Kind kind = Kind::gap;
  int line = 0;
  std::string text;  // As written, for messages. For a corps, its label.
  Number number;
  Words words;
  General general;  // With no grade if this only refers to him.
  Unit unit;
  General label;      // What stood before a general's name: "King:", "Allied Saxons:".
  std::string title;  // Words that may make him the C-in-C: "King Otto", "the boss".
  std::vector<Part> parts;
  bool described = false;     // Its type, quality or bases are given beside its name.
  bool wordy = false;         // Those details hold words that are not known.
  bool states_bases = false;  // So its number is not bases.
  bool emphatic = false;      // Set as a heading: "## Cavalry", "Cavalry:".
  bool sentence = false;
  bool among_units = false;  // A general named in the line or row of a unit, or a unit in his.
  std::string doubt;
  Ask ask = Ask::count;

  // The first doubt stands, since the others mostly follow from it.
  template <class... Values>
  void doubted(Ask asked, fmt::format_string<Values...> reason, Values&&... values) {
    if (doubt.empty()) ask = asked;
    if (doubt.empty()) doubt = fmt::format(reason, std::forward<Values>(values)...);
  }
};
using Items = std::vector<Item>;

inline std::string at_line(int line, std::string_view text) { return fmt::format("Line {}: {}", line, text); }

// A typed line gives at least one item. These two read its clauses, and a table's cells: a number, grade or
// quality that finds no place in the reading is a doubt. Each item starts as a copy of `blank`.
Items read_typed(const Dialect& dialect, int line, std::string_view text);
Items read_generals(const Dialect& dialect, const Clause& clause, Item blank);
Item read_unit(const Dialect& dialect, const Clause& clause, Item blank);
bool is_camp(const Piece& piece);

// Afterwards no item is unmarked, and a unit's number is its count.
void weigh_together(const Dialect& dialect, Items& items, std::vector<std::string>& notes);

// Afterwards each general has one item and a name of his own, and each unit names its general if it can.
void gather_commands(Items& items);

// Makes the rows and the army, and checks the list's figures against them.
void muster(const Dialect& dialect, Items& items, ListReading& reading);

}  // namespace tessera::lists
