// What the reader cannot wholly explain is a doubt on its line, with answers to pick from.
#include <doctest/doctest.h>

#include "protocol/limits.hpp"
#include "server/lists/reader.hpp"
#include "tests/lists/reading.hpp"

namespace tessera::lists::test {
namespace {

const std::string xerxes = "Xerxes (Brilliant)\n";
const std::string led_by_xerxes = "Xerxes brilliant chief; ";

TEST_CASE("a line that is not wholly explained is doubted, and no other") {
  for (const std::string line : {
           "4 Medes, some elite",
           "4 Medes (a few mediocre)",
           "4 Medes, not all elite",
           "4 Medes (5 elite)",
           "4 Medes and 2 elite",
           "4 Medes, elite or ordinary",
           "4 Medes (2)",
           "4 Medes (elite x2)",
           "4 Medes some elite",
           "4 Medes, a handful elite",
           "4 Medes, one or two elite",
           "4 Spearmen, 2 bow, 2 pike",
           "6 Knights, 2 Templars",
           "4 Medes, all but one elite",
           "4 Medes, elite optional",
           "4 Medes, the odd elite",
           "4 Medes, elite in the front rank",
           "4+ Medes",
           "4ish Medes",
           "2+2 Medes",
           "Medes (8 bases)",
           "Cohort 1",
           "Competent general, included in one of the Knights",
           "Break point 3 or 4",
           "Breakpoint about 3",
           "Break point 3 + 1 with the camp",
           "4 Medes and Light Horse",
           "3 or 4 Medes",
           "about 4 Medes",
           "some Medes",
           "Medes",
           "Slingers",
           "40 Medes",
           "Competent generals",
           "Mardonius and Hydarnes, Competent",
           "Mardonius, Competent, and two of his sons",
           "2 Medes Competent",
           "Competent general, heavy cavalry",
           "2 generals: Brilliant, Competent, Ordinary",
           "The cavalry won the day for us in the end",
           "3 generals",
           "2nd Command, Competant",
           "Late Persians, 2 Competent generals",
           "Corps 2: the same as corps 1",
           "Deux corps identiques : 4 archers",
           "4 Medes supported by the usual ballista",
       }) {
    CAPTURE(line);
    const std::string lines = doubted_lines("adlg", xerxes + "2 Saka\n" + line + "\n1 Elephant");
    CHECK(!lines.empty());
    CHECK(lines.find_first_not_of("3 ") == std::string::npos);
  }
  for (const std::string line :
       {"SuGs: Huns, Moors", "Huns 6 bases, Moors 6 bases", "Huns (average, 6, 6)", "Left hook"}) {
    CAPTURE(line);
    CHECK(doubted_lines("meg", "John (Talented)\nHeruls (6 bases)\nGoths (6 bases)\n" + line) == "4");
  }
}

TEST_CASE("a list with no grades is doubted where it speaks of its generals") {
  CHECK(doubted_lines("adlg", "Medes\nLed by commanders of whom nothing is known\n4 Spearmen") == "2");
}

TEST_CASE("every doubt is given, with the best reading of the rest") {
  const auto reading =
      read_army("adlg", "Generals, all Competent\n4 Medes, some elite\n2 Saka (LH)\nTotal: 7 units");
  REQUIRE(reading);
  REQUIRE(reading->doubts.size() == 3);
  CHECK(reading->doubts[0].text == "The list does not say how many generals these are.");
  CHECK(reading->doubts[1].text == "It is not clear how many of \"Medes\" are elite.");
  CHECK(reading->doubts[2].text == "The total is 7, but the rows add up to 6 units.");
  CHECK(reading->lines.at(1) == "4 Medes, some elite");
  CHECK(reading->army.generals.size() == 1);
  CHECK(reading->army.generals[0].name == "General 1");
  CHECK(reading->army.unit_count == 6);
  CHECK(!reading->army.units->at(0).quality);
  CHECK(objection_to(*reading)->message.starts_with("Line 1: The list does not say"));
}

TEST_CASE("one pick mends a doubt") {
  CHECK(mended("adlg", xerxes + "4 Medes, some elite", "3 elite") ==
        led_by_xerxes + "1 Medes @Xerxes, 3 Medes elite @Xerxes");
  CHECK(mended("adlg", xerxes + "4 Medes (superior)", "Elite") == led_by_xerxes + "4 Medes elite @Xerxes");
  CHECK(mended("adlg", xerxes + "1 Medes\nSlingers", "2 units") ==
        led_by_xerxes + "1 Medes @Xerxes, 2 Slingers @Xerxes");
  CHECK(mended("adlg", xerxes + "1 Medes\nSlingers", "Leave it out") == led_by_xerxes + "1 Medes @Xerxes");
  CHECK(mended("adlg", xerxes + "1 Medes\nHydarnes", "Competent general") ==
        "Xerxes brilliant chief, Hydarnes competent; 1 Medes @Xerxes");
  CHECK(mended("adlg", "Generals, all Competent\n9 units", "2 generals") ==
        "General 1 competent chief, General 2 competent; ");
  CHECK(mended("adlg", "2 Medes", "Ordinary") == "General 1 ordinary chief; 2 Medes");
  CHECK(mended("meg", "John (Talented)\n4 Huns", "1 UG of 4 bases") == "John talented chief; 1 Huns @John");
  CHECK(mended("meg", "John (Talented)\n3 Huns (1 superior)", "Leave it out") ==
        "John talented chief; 1 Huns superior @John");
}

TEST_CASE("a list as large as may be sent gets an answer of bounded size") {
  std::string row = "1 M";
  while (row.size() < 198) row += ",a";
  for (const std::string& line :
       {row, replaced(row, ",a", ",2"), replaced(row, ",a", "(<"), std::string("Huns, some poor")}) {
    std::string list = "Cyrus (Talented)\n";
    while (list.size() + line.size() < limits::list_bytes) list += line + '\n';
    const auto reading = read_army("meg", list);
    REQUIRE(!reading);
    CHECK(reading.refusal().code == Code::limit);
  }
}

TEST_CASE("a doubt about a sum says what is summed, and the total that would settle it") {
  const auto wanted = [](const std::string& rows) {
    const Doubt doubt = read_army("meg", "John (Talented)\n" + rows)->doubts.at(0);
    return std::pair(doubt.sum, doubt.total.value_or(0));
  };
  const std::string rows = "Huns (SuG)\nHeruls\n";
  CHECK(wanted(rows + "3 UGs") == std::pair(std::optional(Summed::units), 3));
  CHECK(wanted(rows + "2 TuGs") == std::pair(std::optional(Summed::tugs), 2));
  CHECK(wanted(rows + "4 SuGs") == std::pair(std::optional(Summed::sugs), 4));
  CHECK(wanted(rows + "2 generals") == std::pair(std::optional(Summed::generals), 2));
  CHECK(wanted("") == std::pair(std::optional(Summed::units), 0));
  CHECK(!wanted("4 Huns").first);
}

}  // namespace
}  // namespace tessera::lists::test
