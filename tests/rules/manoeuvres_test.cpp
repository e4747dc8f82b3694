// The five Battlefield manoeuvres.
#include "tests/rules/battle.hpp"

namespace tessera::test {
namespace {

TEST_CASE("Opening gambit moves as many UGs as the C-in-C has cards in MeG") {
  int cards = 2;
  for (const char* grade : {"mediocre", "competent", "talented", "legendary"}) {
    Battle battle("meg", {{enemy, "manoeuvres", 1}}, {.enemy_army = graded(enemy, {grade})});
    CHECK_SAYS(battle.play_at("after-deployment", enemy, "opening-gambit"), fmt::format("up to {} of", cards),
               "Generals");
    CHECK(battle.in_force("opening-gambit").at("numbers").at("count") == cards++);
  }
}

TEST_CASE("Opening gambit moves the C-in-C's modifier plus three units in ADLG") {
  int units = 3;
  for (const char* grade : {"ordinary", "competent", "brilliant", "strategist"}) {
    Battle battle("adlg", {{roman, "manoeuvres", 1}}, {.roman_army = graded(roman, {grade})});
    CHECK_SAYS(battle.play_at("after-deployment", roman, "opening-gambit"),
               fmt::format("up to {} of", units++), "one move");
  }
}

TEST_CASE("Opening gambit counts from a C-in-C's own figure, and takes no more units than that") {
  Battle battle(
      "meg", {{roman, "manoeuvres", 1}},
      {.roman_army =
           R"({"generals":[{"name":"Cato","grade":"legendary"},{"name":"Varro","grade":"mediocre","chief":true,"figure":1}]})"});
  battle.walk_to("after-deployment");
  CHECK(battle.play(roman, "opening-gambit", R"({"units":["Velites","Equites"]})") == "bad-choice");
  CHECK(battle.play(roman, "opening-gambit", R"({"units":["Velites"]})") == "ok");
  CHECK_SAYS(battle.in_force("opening-gambit"), "Velites");
  battle.step();
  CHECK(battle.in_force("opening-gambit").is_null());
}

TEST_CASE("Change of plan swaps up to four UGs with four others in MeG") {
  Battle battle("meg", {{roman, "manoeuvres", 2}});
  CHECK_SAYS(battle.card(roman, "change-of-plan"), "up to 4", "before generals", "1 BW", "SuGs deploy");
  battle.walk_to("units-deployed");
  CHECK(battle.play(roman, "change-of-plan", R"({"swaps":["a","b","c","d","e"]})") == "bad-choice");
  CHECK(battle.play(roman, "change-of-plan", R"({"swaps":["a","b","c","d"]})") == "ok");
}

TEST_CASE("Change of plan swaps two commands in ADLG") {
  Battle battle("adlg", {{roman, "manoeuvres", 2}});
  battle.walk_to("after-deployment");
  CHECK(battle.play(roman, "change-of-plan", R"({"commands":["Scipio","Laelius","Masinissa"]})") ==
        "bad-choice");
  CHECK(battle.play(roman, "change-of-plan", R"({"commands":["Scipio","Laelius"]})") == "ok");
  CHECK_SAYS(battle.in_force("change-of-plan"), "two commands", "Scipio and Laelius");
}

TEST_CASE("Ready and waiting brings a flank march on with no red cards in MeG, and declares it") {
  Battle battle("meg", {{roman, "manoeuvres", 3}});
  CHECK_SAYS(battle.play_at("turn:2", roman, "ready-and-waiting"), "no red cards");
  CHECK(last(battle, "report").at("event") == "flank-march-declared");
  CHECK(last(battle, "report").at("army") == "roman");
  CHECK(battle.follow_up(anna, "manoeuvres", "arrived") == "ok");
  CHECK(battle.in_force("ready-and-waiting").is_null());
}

TEST_CASE("Ready and waiting names its flank and arrives in the army's next turn in ADLG") {
  Battle battle("adlg", {{roman, "manoeuvres", 3}});
  battle.walk_to("turn:2:roman");
  CHECK(battle.play(roman, "ready-and-waiting") == "bad-choice");
  CHECK(battle.play(roman, "ready-and-waiting", R"({"flank":"rear"})") == "bad-choice");
  CHECK(battle.play(roman, "ready-and-waiting", R"({"flank":"right"})") == "ok");
  CHECK(last(battle, "report").at("flank") == "right");
  battle.walk_to("turn:2:enemy");
  CHECK(battle.follow_up(anna, "manoeuvres", "arrived") == "no-trigger");
  battle.walk_to("turn-start:3:roman");
  CHECK_SAYS(last(battle, "reminder").at("changes"), "right", "arrives");
  CHECK(battle.follow_up(anna, "manoeuvres", "arrived") == "ok");
}

TEST_CASE("Quick march! keeps 6 BW from the camp in MeG, and 5 UD in ADLG where nobody need flee") {
  Battle battle(each_ruleset(), {{roman, "manoeuvres", 4}});
  const std::string card = battle.card(roman, "quick-march");
  CHECK_SAYS(card, "rear edge", battle.meg() ? "within 6 BW" : "within 5 UD");
  CHECK(lacks(card, {"within 4 UD", "need not flee"}).empty() == !battle.meg());
  battle.play_at(battle.during(1), roman, "quick-march");
  battle.walk_to(battle.during(2));
  CHECK_SAYS(battle.in_force("quick-march"), "rear edge");
}

TEST_CASE("Hidden ambush appears over 6 and 2 BW away in MeG, and over 5 and 1 UD in ADLG") {
  Battle battle(each_ruleset(), {{roman, "manoeuvres", 5}});
  order(battle, anna, "plan", R"({"hidden_unit":"Velites"})");
  battle.walk_to(battle.during(1));
  CHECK(received(battle, {ben, spectator}).find("Velites") == std::string::npos);
  CHECK_SAYS(battle.play_at(battle.during(1), roman, "hidden-ambush"), "cover",
             battle.meg() ? "more than 6 BW" : "more than 5 UD",
             battle.meg() ? "more than 2 BW" : "more than 1 UD");
  CHECK(last(battle, "hidden-unit").at("unit") == "Velites");
  CHECK(last(battle, "hidden-unit").at("placed") == "ambush");
  CHECK(last(battle, "report").at("event") == "ambush-revealed");
}

TEST_CASE("Hidden ambush is for the movement phase, and in MeG the charge phase too") {
  Battle battle(each_ruleset(), {{roman, "manoeuvres", 5}});
  order(battle, anna, "plan", R"({"hidden_unit":"Velites"})");
  battle.walk_to(battle.during(1));
  const auto in_phase = [&](const std::string& phase) {
    return battle
        .probe(anna,
               json(R"({"type":"play","chit":"manoeuvres","effect":"hidden-ambush","choices":{"phase":")" +
                    phase + "\"}}"))
        .code;
  };
  CHECK(in_phase("shooting") == "bad-choice");
  CHECK(in_phase("charge") == (battle.meg() ? "ok" : "bad-choice"));
  CHECK(in_phase("movement") == "ok");
}

TEST_CASE("Hidden ambush lapses when deployment ends with no unit named, on chit 6 too") {
  const std::string ruleset = each_ruleset();
  for (const int face : {5, 6}) {
    Battle battle(ruleset, {{roman, "manoeuvres", face}});
    battle.walk_to("deployment");
    CHECK(battle.option(roman, "hidden-ambush").at("status") == "waiting");
    battle.step();
    CHECK(battle.option(roman, "hidden-ambush").at("status") == "lapsed");
    CHECK(last(battle, "lapsed", anna).at("effects") == json(R"(["hidden-ambush"])"));
    CHECK(battle.entries(ben, "lapsed").empty());
    battle.walk_to(battle.during(1));
    CHECK(battle.play(roman, "hidden-ambush") == "too-late");
  }
}

TEST_CASE("Hidden ambush cannot hide elephants, or a unit that the list lacks") {
  Battle battle(
      each_ruleset(), {{roman, "manoeuvres", 5}},
      {.roman_army =
           R"({"unit_count":2,"break_point":1,"units":[{"name":"Surus","elephant":true},{"name":"Velites"}]})"});
  CHECK(order(battle, anna, "plan", R"({"hidden_unit":"Surus"})") == "bad-choice");
  CHECK(order(battle, anna, "plan", R"({"hidden_unit":"Triarii"})") == "bad-choice");
  CHECK(order(battle, anna, "plan", R"({"hidden_unit":"velites"})") == "ok");
}

TEST_CASE("the hidden unit appears by the camp when its chit goes on anything else") {
  const std::string ruleset = each_ruleset();
  for (const char* effect : {"universal", "quick-march"}) {
    Battle battle(ruleset, {{roman, "manoeuvres", 6}});
    order(battle, anna, "plan", R"({"hidden_unit":"Velites"})");
    battle.walk_to(battle.during(1, enemy));
    battle.report(enemy, "order");
    CHECK(battle.play(roman, effect) == "ok");
    CHECK(last(battle, "hidden-unit", ben).at("placed") == "camp");
    CHECK_SAYS(last(battle, "hidden-unit", ben).at("text"), "Velites", "rear edge", "camp");
  }
}

}  // namespace
}  // namespace tessera::test
