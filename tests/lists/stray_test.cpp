// What the reader has not accounted for is a doubt, and never passed over.
#include <doctest/doctest.h>

#include "tests/lists/reading.hpp"

namespace tessera::lists::test {
namespace {

const std::string saka = cyrus + "2 Saka\n";
const std::string goths = "John (Talented)\nGoths, 8 bases\n";

TEST_CASE("a letter, sign or number with no sure meaning is a doubt on its line") {
  for (const std::string line :
       {"4 Knights [2E]", "4 Knights 2E", "4 Knights E", "4 Knights, E", "4 E Knights", "4 Knights M impact",
        "4 Knights (impact, E)", "4 Knights (V)", "4 Knights (Ex2)", "4 Knights*", "4 Knights (*)", "7 u",
        "7", "2 pairs of Knights", "2 dozen Knights", "2 threes of Knights", "2 groups of 3 Knights",
        "4 @ 9 Knights"}) {
    CAPTURE(line);
    CHECK(doubted_lines("adlg", saka + line) == "3");
  }
  for (const std::string line : {"6 x 2 Huns", "Huns 6 x 2", "Huns (8x2)", "Huns 6 @ 75", "Huns S 6 bases",
                                 "Huns, P, 6 bases", "Huns, 6 b", "2 pairs of Elephants", "7 u"}) {
    CAPTURE(line);
    CHECK(doubted_lines("meg", goths + line) == "3");
  }
  CHECK(doubted_lines("adlg", cyrus + "Qty;Unit;Armour\n4;Knights E;\n2;Saka;x") == "3");
  CHECK(mended("adlg", cyrus + "4 Knights, E", "Elite") == "Cyrus brilliant chief; 4 Knights elite @Cyrus");
}

TEST_CASE("a count before a colon may be the sum of those after it, after a corps's label too") {
  for (const std::string lead : {"", "Corps 1 - "})
    CHECK(doubted_lines("adlg", cyrus + lead + "4 Cavalry: 2 Knights, 2 Huns") == "2");
  CHECK(doubted_lines("adlg", cyrus + "4 Light infantry: 2 bow, 2 sling").empty());
}

TEST_CASE("a count that is the sum of those above, of nothing known, may be their total") {
  const std::string corps = cyrus + "4 Knights\n3 Spearmen\n";
  for (const std::string line : {"7 un", "7 uts", "= 7 pieces"}) {
    CAPTURE(line);
    CHECK(doubted_lines("adlg", corps + line) == "4");
    CHECK(doubted_lines("adlg", corps + line + "\nOtto (Competent)\n5 Saka") == "4");
  }
  for (const std::string line : {"7 Huns", "7 archers", "6 huns"})
    CHECK(doubted_lines("adlg", corps + line).empty());
}

TEST_CASE("a later general with a ruler's title may be the C-in-C, unless the first has one too") {
  for (const std::string line :
       {"Chief Otto (Competent)", "King Otto, Competent", "Otto (Competent) - the boss",
        "Otto (Competent, in charge)", "Otto the chief (Competent)", "Otto (Competent) *"}) {
    CAPTURE(line);
    CHECK(doubted_lines("adlg", saka + line) == "3");
    CHECK(mended("adlg", saka + line, "The C-in-C").find("competent chief, Cyrus brilliant;") !=
          std::string::npos);
    CHECK(doubted_lines("adlg", "King " + saka + line).empty());
  }
}

TEST_CASE("a table's counts, ticks and grades are read wherever they stand") {
  const std::string john = "John (Talented)\n";
  CHECK(units("meg", john + "Troops,UGs,Bases\nJund,3,6") == "3 Jund @John");
  CHECK(units("meg", john + "Troops,Quantity,Skirmisher?\nDailami,1,Yes\nJund,2,No") ==
        "1 Dailami light @John, 2 Jund @John");
  const std::string attila = "Attila strategist chief; 2 Nobles elite @Attila, 3 Huns ordinary @Attila";
  CHECK(army("adlg", "Command,Unit,Quality,Qty\nAttila (Strategist),Nobles,Elite,2\n,Huns,Ordinary,3") ==
        attila);
  CHECK(army("adlg",
             "General,Quality,Unit,Unit quality,Qty\nAttila,Strategist,Nobles,Elite,2\n,,Huns,Ordinary,3") ==
        attila);
}

TEST_CASE("an Ordinary general is not taken for a unit because his line is numbered") {
  const std::string list = "1) Richard, Brilliant\n2 Knights\n2) Guy, Ordinary\n2 Spearmen";
  CHECK(doubted_lines("adlg", list) == "3");
  CHECK(mended("adlg", list, "Ordinary general").starts_with("Richard brilliant chief, Guy ordinary;"));
}

TEST_CASE("a general's name does not run back over the end of a sentence") {
  CHECK(doubted_lines("meg", "I ran Indians this time. Porus was a Talented C-in-C.\nGoths, 8 bases") == "1");
}

TEST_CASE("a role that ends a sentence is not the next general's") {
  CHECK(generals("meg",
                 "Milo (Competent)\nPyrrhus is Legendary and my CinC. Otto (Competent).\nPike, 8 bases") ==
        "Pyrrhus legendary chief, Milo competent, Otto competent");
}

TEST_CASE("a time of day is no count") { CHECK(units("adlg", "Posted 9:12 pm\n" + saka) == "2 Saka @Cyrus"); }

TEST_CASE("troops whose notes speak of other troops are asked about") {
  CHECK(doubted_lines("meg", goths + "Sailors (6 bases, good against skirmishers)") == "3");
  CHECK(doubted_lines("adlg", cyrus + "Unit,Qty,Notes\nJavelinmen,2,good vs elephants") == "3");
  CHECK(doubted_lines("adlg", saka + "2 Escorts (light infantry, screen the elephants)") == "3");
}

TEST_CASE("MeG's qualities are read in French, and a general's line may end with his role") {
  CHECK(units("meg", goths + "Templiers, 4 socles, exceptionnels\nMilices, 8 socles, faibles") ==
        "1 Goths @John, 1 Templiers exceptional @John, 1 Milices poor @John");
  CHECK(generals("adlg", saka + "General 2: Otto, Competent, C-in-C") ==
        "Otto competent chief, Cyrus brilliant");
  CHECK(generals("adlg", saka + "Finally Otto (Competent) had 2 Huns.") ==
        "Cyrus brilliant chief, Otto competent");
}

TEST_CASE("a letter or an ordinal in a name is no doubt") {
  for (const std::string name : {"Company B", "O'Neill's Kerns", "KING'S GUARD", "Legio X", "2e Légion"})
    CHECK(units("adlg", cyrus + "2 " + name) == "2 " + name + " @Cyrus");
  CHECK(units("adlg", cyrus + "*4 Knights*") == "4 Knights @Cyrus");
}

TEST_CASE("in MeG a count may stand before its bases with an @, and said bases are no doubt") {
  for (const std::string line : {"Huns 2 @ 6 bases", "2 @ 6 bases Huns", "Huns, 2 @ 6", "Huns, 6 bases x 2"})
    CHECK(units("meg", goths + line) == "1 Goths @John, 2 Huns @John");
  CHECK(units("meg", goths + "3 x 2 bases Huns") == "1 Goths @John, 3 Huns @John");
  CHECK(units("meg", goths + "Huns, 6 bases @ 75") == "1 Goths @John, 1 Huns @John");
}

TEST_CASE("a title or a remark that speaks of troops is no unit without a doubt") {
  CHECK(units("adlg", "Ghaznavid (the no elephant version)\n" + saka) == "2 Saka @Cyrus");
  for (const std::string title : {"Ghaznavid (elephant heavy)\n", "Ghaznavid, all cavalry\n\n"}) {
    CAPTURE(title);
    CHECK(doubted_lines("adlg", title + saka) == "1");
    CHECK(doubted_lines("adlg", "For Sunday\n" + (title + saka)) == "2");
    CHECK(doubted_lines("adlg", title + "2 Saka\n" + cyrus) == "1");
    CHECK(doubted_lines("meg", title + goths) == "1");
    CHECK(doubted_lines("meg", title + "John (Talented)\nGoths, superior") == "1");
  }
  CHECK(doubted_lines("meg", "Ghaznavid (the no elephant version)\nGoths, 8 bases\nJohn (Talented)") == "1");
  CHECK(doubted_lines("adlg", saka + "Next time (more elephants)") == "3");
  CHECK(doubted_lines("meg", goths + "Next time (more elephants)") == "3");
}

TEST_CASE("elephants that are denied, or not sure, are not counted") {
  CHECK(units("adlg", cyrus + "4 Ghulams (no elephant)") == "4 Ghulams @Cyrus");
  for (const std::string line : {"4 Ghulams (no war elephants)", "4 Ghulams, maybe elephants"})
    CHECK(doubted_lines("adlg", saka + line) == "3");
}

TEST_CASE("a chief is the C-in-C, and an unknown word before a later general may say so") {
  for (const std::string line :
       {"Chief: Otto (Competent)", "Chef - Otto, compétent", "Otto (Competent, chief)"})
    CHECK(generals("adlg", saka + line) == "Otto competent chief, Cyrus brilliant");
  const std::string king = "King: Otto (Competent)\n";
  CHECK(doubted_lines("adlg", saka + king) == "3");
  CHECK(mended("adlg", saka + king, "The C-in-C") == "Otto competent chief, Cyrus brilliant; 2 Saka @Cyrus");
  CHECK(mended("adlg", saka + king, "Not the C-in-C") ==
        "Cyrus brilliant chief, Otto competent; 2 Saka @Cyrus");
  CHECK(generals("adlg", king + saka) == "Otto competent chief, Cyrus brilliant");
  for (const std::string& list : {saka + "Saxons: Otto (Competent)",
                                  saka + "Otto (Competent), a lesser chief", "C-in-C: " + saka + king})
    CHECK(generals("adlg", list) == "Cyrus brilliant chief, Otto competent");
}

}  // namespace
}  // namespace tessera::lists::test
