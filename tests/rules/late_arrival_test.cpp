// The five effects of Troop late arrival.
#include <set>

#include "tests/rules/battle.hpp"

namespace tessera::test {
namespace {

using Names = std::set<std::string>;

Names picks_of(const Battle& battle) { return last(battle, "played").value("picks", Names{}); }
std::string unit(const std::string& name) { return Json{{"unit", name}}.dump(); }

TEST_CASE("Stragglers picks two of the other army's UGs by name, any of them, in MeG") {
  Names ever;
  for (std::uint64_t seed = 1; seed <= 8; ++seed) {
    Battle battle(
        "meg", {{roman, "late-arrival", 1}},
        {.enemy_army =
             R"({"unit_count":4,"units":[{"name":"Gauls"},{"name":"Iberians"},{"name":"Libyans"},{"name":"Numidians"}]})",
         .seed = seed});
    CHECK_SAYS(battle.play_at("before-deployment", roman, "stragglers"), "rear edge", "red card");
    CHECK(picks_of(battle).size() == 2);
    ever.merge(picks_of(battle));
  }
  CHECK(ever == Names{"Gauls", "Iberians", "Libyans", "Numidians"});
}

TEST_CASE("Stragglers are tracked until each arrives, with no die, in MeG") {
  Battle battle("meg", {{roman, "late-arrival", 1}});
  battle.play_at("before-deployment", roman, "stragglers");
  const Names late = picks_of(battle);
  CHECK(battle.follow_up(ben, "late-arrival", "arrived", unit(*late.begin())) == "no-trigger");
  battle.walk_to("turn:1");
  CHECK(battle.follow_up(ben, "late-arrival", "arrival-roll", unit(*late.begin())) == "no-trigger");
  for (const std::string& name : late) {
    CHECK_SAYS(battle.in_force("stragglers"), name);
    CHECK(battle.follow_up(ben, "late-arrival", "arrived", unit(name)) == "ok");
  }
  CHECK(battle.in_force("stragglers").is_null());
}

TEST_CASE("Stragglers picks 15% of the other army's units, rounded up, in ADLG") {
  for (const auto& each : std::map<int, std::size_t>{{1, 1}, {6, 1}, {7, 2}, {20, 3}, {21, 4}, {40, 6}}) {
    Battle battle("adlg", {{roman, "late-arrival", 1}},
                  {.enemy_army = fmt::format(R"({{"unit_count":{}}})", each.first)});
    battle.play_at("before-deployment", roman, "stragglers");
    CHECK(picks_of(battle).size() == each.second);
    const std::vector<int> numbers = last(battle, "played").at("pick_numbers");
    for (const int number : numbers) CHECK((1 <= number && number <= each.first));
  }
}

TEST_CASE("each straggler rolls once in each of its own turns and may arrive on 5-6 in ADLG") {
  Battle battle("adlg", {{roman, "late-arrival", 1}}, {.enemy_army = R"({"unit_count":60})"});
  CHECK_SAYS(battle.play_at("before-deployment", roman, "stragglers"), "5-6", "CP");
  Names late = picks_of(battle);
  std::set<int> faces;
  for (int turn = 1; !late.empty(); ++turn) {
    battle.walk_to(battle.during(turn, roman));
    CHECK(battle.follow_up(ben, "late-arrival", "arrival-roll", unit(*late.begin())) == "no-trigger");
    battle.walk_to(battle.during(turn, enemy));
    for (const std::string& name : Names(late)) {
      REQUIRE(battle.follow_up(ben, "late-arrival", "arrival-roll", unit(name)) == "ok");
      const int face = last(battle, "follow-up").at("dice").at(0);
      CHECK(battle.follow_up(ben, "late-arrival", "arrival-roll", unit(name)) != "ok");
      CHECK((battle.follow_up(ben, "late-arrival", "arrived", unit(name)) == "ok") == (face >= 5));
      if (face >= 5) late.erase(name);
      faces.insert(face);
    }
  }
  CHECK(faces.size() == 6);
  CHECK(battle.in_force("stragglers").is_null());
}

TEST_CASE("Hangover takes away any general but the C-in-C") {
  const std::string ruleset = each_ruleset();
  Names ever;
  for (std::uint64_t seed = 1; seed <= 8; ++seed) {
    Battle battle(ruleset, {{roman, "late-arrival", 2}}, {.seed = seed});
    battle.play_at("after-deployment", roman, "hangover");
    CHECK(picks_of(battle).size() == 1);
    ever.merge(picks_of(battle));
  }
  CHECK(ever == Names{"Mago", "Hanno"});
}

TEST_CASE("Hangover picks a general who is on the table, hides how many were, and ends on turn 3") {
  Battle battle(each_ruleset(), {{roman, "late-arrival", 2}});
  order(battle, ben, "plan", R"({"off_table_generals":["Mago"]})");
  CHECK_SAYS(battle.play_at("after-deployment", roman, "hangover"), "turn 3", battle.meg() ? "dead" : "lost");
  CHECK_FALSE(last(battle, "played", anna).contains("throws"));
  battle.walk_to(battle.meg() ? "turn:2" : "turn:3:roman");
  CHECK(battle.generals(enemy, "absent") == json("[false,false,true]"));
  battle.step();
  CHECK(battle.generals(enemy, "absent") == json("[false,false,false]"));
  CHECK_SAYS(last(battle, "reminder").at("changes"), "Hanno", "rear edge");
}

TEST_CASE("Hangover leaves an ally's command hesitant until he arrives") {
  Battle battle(
      each_ruleset(), {{roman, "late-arrival", 2}},
      {.enemy_army =
           R"({"generals":[{"name":"Hannibal","grade":"competent"},{"name":"Syphax","grade":"competent","ally":true}]})"});
  battle.play_at("after-deployment", roman, "hangover");
  CHECK_SAYS(battle.in_force("hangover").at("details"), "Syphax", "hesitant");
  battle.walk_to(battle.start(3, enemy));
  CHECK_SAYS(last(battle, "reminder").at("changes"), "reliability");
}

TEST_CASE("Hangover with nobody to pick is spent to no effect") {
  Battle battle(each_ruleset(), {{roman, "late-arrival", 2}});
  order(battle, ben, "plan", R"({"off_table_generals":["Mago","Hanno"]})");
  battle.play_at("after-deployment", roman, "hangover");
  CHECK(battle.chit(roman).at("state") == "played");
  CHECK(battle.generals(enemy, "absent") == json("[false,false,false]"));
}

TEST_CASE("Caught with their pants down holds one command on its rear edge through its first turn") {
  Battle battle(each_ruleset(), {{roman, "late-arrival", 4}});
  battle.walk_to("after-deployment");
  CHECK(battle.play(roman, "pants-down", R"({"general":"Scipio"})") == "bad-choice");
  CHECK(battle.play(roman, "pants-down", R"({"general":"Hannibal"})") == "ok");
  battle.walk_to(battle.during(1, enemy));
  CHECK_SAYS(battle.in_force("pants-down"), "Hannibal", "cannot move", "rear edge", "ambushes");
  battle.step();
  CHECK(battle.in_force("pants-down").is_null());
}

TEST_CASE("Untimely delay sends a revealed ambush to its camp, from the end of deployment on") {
  Battle battle(each_ruleset(), {{roman, "late-arrival", 3}});
  battle.walk_to("deployment");
  CHECK(battle.report(enemy, "ambush-revealed") == "too-early");
  battle.walk_to("after-deployment");
  CHECK(battle.report(enemy, "ambush-revealed", R"({"unit":"Gauls"})") == "ok");
  CHECK_SAYS(battle.play_at("after-deployment", roman, "untimely-delay"), "rear edge by the camp");
  CHECK_SAYS(battle.in_force("untimely-delay"), "Gauls");
}

TEST_CASE("Where are they? costs a flank march another red card in MeG, or another roll in ADLG") {
  Battle battle(each_ruleset(), {{roman, "late-arrival", 5}});
  battle.walk_to(battle.during(2, enemy));
  battle.report(enemy, "flank-march-declared", R"({"flank":"left"})");
  const std::string wording = battle.play_at(battle.at(), roman, "where-are-they");
  CHECK(lacks(wording, {"one more red card"}).empty() == battle.meg());
  CHECK(lacks(wording, {"one more successful arrival roll", "need not flee"}).empty() == !battle.meg());
  battle.walk_to(battle.during(4, enemy));
  CHECK_SAYS(battle.in_force("where-are-they"), "left");
  CHECK(battle.follow_up(ben, "late-arrival", "arrived") == "ok");
  CHECK(battle.in_force("where-are-they").is_null());
}

}  // namespace
}  // namespace tessera::test
