// The five Special adjustments and the five Terrain advantages.
#include "tests/rules/battle.hpp"

namespace tessera::test {
namespace {

Setting sized(const std::string& size) { return {.create = R"({"size":")" + size + "\"}"}; }

TEST_CASE("Taunting gives feigned flight and takes away the third exception in MeG") {
  Battle battle("meg", {{roman, "adjustments", 1}});
  CHECK_SAYS(battle.card(roman, "taunting"), "SuGs", "flexible", "feigned flight", "third exception",
             "chariots in good going");
  battle.play(roman, "taunting");
  battle.walk_to("turn:3");
  CHECK_SAYS(battle.in_force("taunting"), "feigned flight");
}

TEST_CASE("Taunting makes all but light troops Impetuous within 3 UD in ADLG") {
  Battle battle("adlg", {{roman, "adjustments", 1}});
  CHECK_SAYS(battle.card(roman, "taunting"), "except light troops", "Impetuous within 3 UD", "not in combat",
             "5, 8 and 9", "page 46");
  battle.play(roman, "taunting");
  CHECK(battle.in_force("taunting").at("on") == "enemy");
}

TEST_CASE("In Hoc Signo Vinces moves one break point by 10%, rounded up") {
  const std::string ruleset = each_ruleset();
  for (const auto& each :
       std::vector<std::array<int, 3>>{{6, 7, 5}, {22, 25, 19}, {10, 11, 9}, {30, 33, 27}, {11, 13, 9}}) {
    const std::string army = fmt::format(R"({{"break_point":{},"unit_count":30}})", each[0]);
    Battle blessed(ruleset, {{enemy, "adjustments", 2}}, {.enemy_army = army});
    blessed.play_at("after-deployment", enemy, "in-hoc-signo", R"({"gods":"with-us"})");
    CHECK(blessed.seen("/armies/enemy/break_point") == each[1]);
    CHECK(blessed.seen("/armies/roman/break_point") == 6);
    Battle cursed(ruleset, {{enemy, "adjustments", 2}}, {.roman_army = army});
    cursed.play_at("after-deployment", enemy, "in-hoc-signo", R"({"gods":"not-with-them"})");
    CHECK(cursed.seen("/armies/roman/break_point") == each[2]);
    CHECK(cursed.seen("/armies/enemy/break_point") == 6);
  }
}

TEST_CASE("In Hoc Signo Vinces needs its choice, and its change stays fixed when the base is restated") {
  Battle battle(each_ruleset(), {{roman, "adjustments", 2}}, {.roman_army = R"({"break_point":10})"});
  battle.walk_to("after-deployment");
  CHECK(battle.play(roman, "in-hoc-signo") == "bad-choice");
  CHECK(battle.play(roman, "in-hoc-signo", R"({"gods":"with-us"})") == "ok");
  CHECK(order(battle, ben, "restate", R"({"break_point":2,"army":"roman"})") == "forbidden");
  CHECK(order(battle, anna, "restate", R"({"break_point":12})") == "ok");
  CHECK(battle.seen("/armies/roman/base_break_point") == 12);
  CHECK(battle.seen("/armies/roman/break_point") == 13);
}

TEST_CASE("Fear costs a yellow card for a green in MeG, and one more CP in ADLG") {
  Battle battle(each_ruleset(), {{roman, "adjustments", 3}});
  const std::string card = battle.card(roman, "fear");
  CHECK_SAYS(card, "equal or better quality", "front");
  if (battle.meg()) CHECK_SAYS(card, "yellow", "green", "intercept", "free or forced", "TuG going at a SuG");
  if (!battle.meg()) CHECK_SAYS(card, "1 extra CP", "spontaneous or uncontrolled", "light troops");
  battle.play(roman, "fear");
  battle.walk_to(battle.start(2));
  CHECK(battle.in_force("fear").at("on") == "enemy");
  CHECK_SAYS(last(battle, "reminder").at("lines"), "Fear");
}

TEST_CASE("Starving takes 1 BW or UD from all the other army's moves but its generals'") {
  Battle battle(each_ruleset(), {{enemy, "adjustments", 4}});
  CHECK(battle.seen("/moves").is_null());
  CHECK_SAYS(battle.play_at("terrain", enemy, "starving"), battle.meg() ? "-1 BW" : "-1 UD",
             battle.meg() ? "generals" : "commanders");
  CHECK(battle.seen("/armies/roman/moves") == json(R"({"foot":-1,"mounted":-1})"));
  CHECK(battle.seen("/armies/enemy/moves") == json(R"({"foot":0,"mounted":0})"));
}

TEST_CASE("Night shift gives 8, 4 or 2 barricades and two UGs behind them in MeG") {
  for (const auto& each : std::map<std::string, int>{{"maximus", 8}, {"magna", 4}, {"pacto", 2}}) {
    Battle battle("meg", {{roman, "adjustments", 5}}, sized(each.first));
    battle.walk_to("deployment");
    CHECK(battle.play(roman, "night-shift", R"({"units":["a","b","c"]})") == "bad-choice");
    CHECK_SAYS(battle.play_at("deployment", roman, "night-shift", R"({"units":["a","b"]})"),
               fmt::format("up to {} free barricades", each.second), "up to 2 UGs", "your half");
  }
}

TEST_CASE("Night shift gives 2, 4 or 6 fortifications and one unit behind each in ADLG") {
  for (const auto& each :
       std::map<std::string, std::size_t>{{"reduced", 2}, {"standard", 4}, {"big-battle", 6}}) {
    Battle battle("adlg", {{roman, "adjustments", 5}}, sized(each.first));
    const auto units = [](std::size_t count) {
      return Json{{"units", std::vector<std::string>(count, "Hastati")}}.dump();
    };
    battle.walk_to("deployment");
    CHECK(battle.play(roman, "night-shift", units(each.second + 1)) == "bad-choice");
    CHECK_SAYS(battle.play_at("deployment", roman, "night-shift", units(each.second)),
               fmt::format("up to {} free fortifications", each.second), "1 UD each");
  }
}

TEST_CASE("Outmanoeuvred adds up to two pieces that the opponent cannot move") {
  Battle battle(each_ruleset(), {{roman, "terrain", 1}});
  CHECK_SAYS(battle.card(roman, "outmanoeuvred"), "up to 2", "cannot move or remove", "rivers",
             battle.meg() ? "deep water" : "coastal zones", battle.meg() ? "optional size" : "limit");
  CHECK(battle.play(roman, "outmanoeuvred", R"({"pieces":["wood","hill","marsh"]})") == "bad-choice");
  CHECK(battle.play(roman, "outmanoeuvred", R"({"pieces":["wood","hill"]})") == "ok");
}

TEST_CASE("Local knowledge removes one piece, but no waterway in MeG and no coastal zone in ADLG") {
  Battle battle(each_ruleset(), {{roman, "terrain", 2}});
  CHECK_SAYS(battle.card(roman, "local-knowledge"), "one piece", "compulsory", "ambush",
             battle.meg() ? "waterway" : "coastal zone");
  battle.play_at("after-deployment", roman, "local-knowledge", R"({"piece":"the olive grove"})");
  CHECK_SAYS(battle.in_force("local-knowledge"), "the olive grove");
}

TEST_CASE("River battle's ford is 3 BW, 1 BW in Pacto, and 2 UD in ADLG") {
  const std::vector<std::array<std::string, 3>> fords{
      {"meg", "maximus", "3 BW"},  {"meg", "magna", "3 BW"},     {"meg", "pacto", "1 BW"},
      {"adlg", "reduced", "2 UD"}, {"adlg", "standard", "2 UD"}, {"adlg", "big-battle", "2 UD"}};
  for (const auto& each : fords) {
    Battle battle(each[0], {{roman, "terrain", 3}}, sized(each[1]));
    CHECK_SAYS(battle.card(roman, "river-battle"), each[2] + " ford", "any two table edges",
               "camp may touch the river");
  }
}

TEST_CASE("River battle's ford is the opponent's choice, and only between the short edges") {
  const std::string ruleset = each_ruleset();
  Battle across(ruleset, {{roman, "terrain", 3}});
  across.play(roman, "river-battle", R"({"course":"short-to-short"})");
  CHECK_SAYS(last(across, "played").at("text"), "short edges", "ford");
  CHECK(across.follow_up(anna, "terrain", "ford", R"({"ford":"no"})") == "forbidden");
  CHECK(across.follow_up(ben, "terrain", "ford", R"({"ford":"yes","where":"by the mill"})") == "ok");
  CHECK_SAYS(last(across, "follow-up").at("text"), "ford", "by the mill");
  CHECK(across.follow_up(ben, "terrain", "ford", R"({"ford":"yes"})") == "no-trigger");
  Battle aslant(ruleset, {{roman, "terrain", 3}});
  aslant.play(roman, "river-battle", R"({"course":"other"})");
  CHECK(aslant.follow_up(ben, "terrain", "ford", R"({"ford":"yes"})") == "no-trigger");
}

TEST_CASE("River battle may be impassable in ADLG, except between the short edges") {
  Battle battle("adlg", {{roman, "terrain", 3}});
  CHECK(battle.play(roman, "river-battle", R"({"course":"short-to-short","difficulty":"Impassable"})") ==
        "bad-choice");
  CHECK(battle.play(roman, "river-battle", R"({"course":"other","difficulty":"impassable"})") == "ok");
  CHECK_SAYS(battle.in_force("river-battle"), "impassable");
}

TEST_CASE("Relief of Mafeking! places a barricaded town in MeG and a fortified village in ADLG") {
  Battle battle(each_ruleset(), {{roman, "terrain", 4}});
  CHECK_SAYS(battle.card(roman, "relief-of-mafeking"), battle.meg() ? "town" : "village", "ambush",
             "opponent's half");
  battle.play_at("terrain-done", roman, "relief-of-mafeking", R"({"where":"by the ford"})");
  battle.walk_to(battle.during(1));
  CHECK_SAYS(last(battle, "reminder").at("lines"), "its edges count as", "by the ford");
  CHECK_SAYS(battle.in_force("relief-of-mafeking"), battle.meg() ? "barricades" : "fortifications");
}

TEST_CASE("Completely outfoxed swaps the armies' sides, and not who attacks") {
  Battle battle(each_ruleset(), {{enemy, "terrain", 5}});
  CHECK_SAYS(battle.play_at("before-deployment", enemy, "completely-outfoxed"), "swap sides",
             battle.meg() ? "before deployment" : "before camps");
  CHECK(battle.seen("/battlefield/attacker") == "roman");
}

}  // namespace
}  // namespace tessera::test
