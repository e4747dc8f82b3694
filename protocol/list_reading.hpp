// What the server made of an army list, in a form that a player can check and mend.
#pragma once

#include <cstdint>
#include <optional>
#include <string>
#include <vector>

#include "protocol/army.hpp"

namespace tessera {

// One general, or `count` units that are alike. A row with a count of 0 is left out of the army.
struct ListRow {
  int line = 0;
  int count = 1;
  std::optional<General> general;  // With an empty grade if the list gives none.
  std::optional<Unit> unit;
};
TESSERA_FIELDS(ListRow, (), (line, count, general, unit))

// One answer to a doubt: the rows that take the place of the doubtful one.
struct Mend {
  std::string label;
  std::vector<ListRow> rows;
};
TESSERA_FIELDS(Mend, (), (label, rows))

enum class Summed : std::uint8_t { generals, units, tugs, sugs };
constexpr auto names_of(Summed /*tag*/) { return name_list("generals", "units", "tugs", "sugs"); }

struct Doubt {
  int line = 0;
  std::string text;
  std::optional<int> row;  // Its place in `rows`, if the doubt is about one. No row has two doubts.
  std::vector<Mend> mends;
  // It is settled once the rows have `total` of these, or with no total, any at all.
  std::optional<Summed> sum;
  std::optional<int> total;
};
TESSERA_FIELDS(Doubt, (), (line, text, row, mends, sum, total))

struct ListReading {
  ArmyList army;                   // With no break point unless the list states one.
  std::vector<std::string> notes;  // What was passed over or assumed.
  std::vector<std::string> lines;  // The list's own text. Line 1 is the first.
  std::vector<ListRow> rows;
  std::vector<Doubt> doubts;
  std::vector<std::string> qualities;  // Those that a unit may be given.
};
TESSERA_FIELDS(ListReading, (), (army, notes, lines, rows, doubts, qualities))

// Gives the army the rows' generals, the C-in-C first, and their units if they have any.
void fill_from_rows(ArmyList& army, const std::vector<ListRow>& rows);

}  // namespace tessera
