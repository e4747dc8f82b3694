// The five Generals variations, and ADLG's roll for CP.
#include <set>

#include "tests/rules/battle.hpp"

namespace tessera::test {
namespace {

const std::vector<std::string> meg_grades{"legendary", "competent", "mediocre"};  // 5, 3 and 2 cards.

// Each general's modifier in the army's next turns, from this one: "0,-1,0 0,-1,0".
std::string modifiers(Battle& battle, Army army, int first, int last) {
  std::string all;
  for (int turn = first; turn <= last; ++turn) {
    battle.walk_to(battle.during(turn, army));
    all += (all.empty() ? "" : " ") + battle.generals(army, "modifier").dump();
  }
  return all;
}

TEST_CASE("Illness costs one general a card or a CP in every turn") {
  Battle battle(each_ruleset(), {{roman, "generals", 1}});
  CHECK(battle.play(roman, "illness") == "bad-choice");
  CHECK(battle.play(roman, "illness", R"({"general":"Laelius"})") == "bad-choice");
  CHECK_SAYS(battle.play_at("terrain", roman, "illness", R"({"general":"mago"})"),
             battle.meg() ? "cannot gift" : "free CP");
  CHECK(modifiers(battle, enemy, 1, 3) == "[0,-1,0] [0,-1,0] [0,-1,0]");
  CHECK(battle.generals(roman, "modifier") == json("[0,0,0]"));
}

TEST_CASE("Illness leaves a general at least two cards in MeG") {
  Battle battle("meg", {{roman, "generals", 1}}, {.enemy_army = graded(enemy, meg_grades)});
  battle.play(roman, "illness", R"({"general":"Hanno"})");
  CHECK(modifiers(battle, enemy, 1, 1) == "[0,0,0]");
  CHECK(battle.generals(enemy, "cards") == json("[5,3,2]"));
  CHECK_SAYS(battle.in_force("illness"), "cannot gift");
}

TEST_CASE("Inspired gives one general +3 for a turn and then +1, not +4") {
  Battle battle(each_ruleset(), {{roman, "generals", 2}});
  battle.walk_to(battle.start(2));
  CHECK(battle.play(roman, "inspired", R"({"general":"Mago"})") == "bad-choice");
  CHECK(battle.play(roman, "inspired", R"({"general":"Scipio"})") == "ok");
  CHECK(modifiers(battle, roman, 2, 4) == "[3,0,0] [1,0,0] [1,0,0]");
}

TEST_CASE("an effect on cards that is played after the deal starts with the next turn") {
  Battle battle("meg", {{roman, "generals", 2}});
  battle.play_at(battle.during(1), roman, "inspired", R"({"general":"Laelius"})");
  CHECK(modifiers(battle, roman, 1, 3) == "[0,0,0] [0,3,0] [0,1,0]");
}

TEST_CASE("Confusion takes two cards from every opposing general for one turn, leaving one, in MeG") {
  Battle battle("meg", {{roman, "generals", 3}}, {.enemy_army = graded(enemy, meg_grades)});
  battle.play_at("turn-start:2", roman, "confusion");
  CHECK(battle.generals(enemy, "cards") == json("[3,1,1]"));
  CHECK(modifiers(battle, enemy, 2, 3) == "[-2,-2,-1] [0,0,0]");
  CHECK(battle.in_force("confusion").is_null());
  CHECK_SAYS(last(battle, "reminder").at("changes"), "Confusion", "ended");
}

TEST_CASE("Confusion falls on the opponent's next CP rolls in ADLG, whenever it is played") {
  const std::map<std::string, std::string> from_turn_1{{"terrain", "[-2,-2,-2] [0,0,0]"},
                                                       {"turn:1:roman", "[-2,-2,-2] [0,0,0]"},
                                                       {"turn-start:1:enemy", "[-2,-2,-2] [0,0,0]"},
                                                       {"turn:1:enemy", "[-2,-2,-2] [0,0,0]"}};
  for (const auto& each : from_turn_1) {
    Battle battle("adlg", {{roman, "generals", 3}});
    battle.play_at(each.first, roman, "confusion");
    CHECK(modifiers(battle, enemy, 1, 2) == each.second);
  }
}

TEST_CASE("Confusion is over once the confused army's own turn is, in ADLG") {
  Battle battle("adlg", {{roman, "generals", 3}});
  battle.play_at("turn:1:roman", roman, "confusion");
  battle.walk_to("turn-start:2:roman");
  CHECK(battle.generals(enemy, "modifier") == json("[0,0,0]"));
  CHECK(battle.in_force("confusion").is_null());
}

TEST_CASE("Attack now! gives all of the army's generals +2, then +1, then nothing") {
  Battle battle(each_ruleset(), {{enemy, "generals", 4}});
  battle.play_at(battle.start(1, enemy), enemy, "attack-now");
  CHECK(modifiers(battle, enemy, 1, 3) == "[2,2,2] [1,1,1] [0,0,0]");
  CHECK(battle.in_force("attack-now").is_null());
}

TEST_CASE("Fortuna rolls twice for each test of a general, and his own side keeps one") {
  Battle battle(each_ruleset(), {{roman, "generals", 5}});
  CHECK_SAYS(battle.card(roman, "fortuna"), battle.meg() ? "Glorious Death" : "death roll");
  battle.walk_to(battle.during(1));
  CHECK(battle.follow_up(ben, "generals", "test") == "no-trigger");
  battle.play(roman, "fortuna");
  for (const std::size_t kept : {0U, 1U}) {
    CHECK(battle.follow_up(ben, "generals", "test", R"({"general":"Scipio"})") == "ok");
    const std::vector<int> dice = last(battle, "follow-up").at("dice");
    REQUIRE(dice.size() == 2);
    const std::string choice = kept == 0 ? R"({"roll":"first"})" : R"({"roll":"second"})";
    CHECK(battle.follow_up(ben, "generals", "keep", choice) == "forbidden");
    CHECK(battle.follow_up(anna, "generals", "test") == "no-trigger");
    CHECK(battle.follow_up(anna, "generals", "keep", choice) == "ok");
    CHECK_SAYS(last(battle, "follow-up").at("text"), fmt::format("keeps the {}", dice[kept]));
  }
}

TEST_CASE("a CP roll in ADLG halves d6 plus the modifier, rounds up, adds the effect and stops at 0") {
  std::set<int> totals;
  for (std::uint64_t seed = 1; seed <= 8; ++seed) {
    Battle battle("adlg", {{roman, "generals", 3}},
                  {.enemy_army = graded(enemy, {"strategist", "competent", "ordinary"}), .seed = seed});
    battle.play_at("turn:1:roman", roman, "confusion");
    for (int turn = 1; turn <= 2; ++turn) {
      battle.walk_to(battle.during(turn, enemy));
      CHECK(order(battle, ben, "roll-cp", R"({"general":"Scipio"})") == "bad-choice");
      for (const auto& general : std::map<std::string, int>{{"Hannibal", 3}, {"Mago", 1}, {"Hanno", 0}}) {
        REQUIRE(order(battle, ben, "roll-cp", R"({"general":")" + general.first + "\"}") == "ok");
        const Json rolled = last(battle, "cp");
        const int halved = (rolled.at("dice").at(0).get<int>() + general.second + 1) / 2;
        CHECK(rolled.at("total") == std::max(0, halved - (turn == 1 ? 2 : 0)));
        totals.insert(rolled.at("total").get<int>());
      }
    }
  }
  CHECK(totals.contains(0));
}

TEST_CASE("MeG has no CP roll") {
  Battle battle("meg", {});
  battle.walk_to("turn:1");
  CHECK(order(battle, anna, "roll-cp", R"({"general":"Scipio"})") == "forbidden");
}

TEST_CASE("an effect gives a general no cards or CP for a turn in which he is away") {
  for (const int turn : {2, 3}) {
    Battle battle(each_ruleset(), {{roman, "late-arrival", 2}, {enemy, "generals", 2}});
    order(battle, ben, "plan", R"({"off_table_generals":["Mago"]})");
    battle.play_at("after-deployment", roman, "hangover");
    battle.play_at(battle.start(turn, enemy), enemy, "inspired", R"({"general":"Hanno"})");
    const Json announced = last(battle, "played").at("text");
    const Json details = battle.in_force("inspired").at("details");
    // Hangover ends at the start of turn 3, and Inspired gives 3 and then 1.
    for (const Json& text : {announced, details.at(0)}) {
      CHECK(lacks(text, {"Hanno is away"}).empty() == (turn == 2));
      CHECK(lacks(text, {battle.meg() ? "cards (+3)" : "Hanno +3 CP"}).empty() == (turn == 3));
    }
    CHECK_SAYS(details.at(1), "Hanno", "+1");
  }
}

}  // namespace
}  // namespace tessera::test
