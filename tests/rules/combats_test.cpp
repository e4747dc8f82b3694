// Combats in one command. The figures are those of docs/rulings.md.
#include <algorithm>
#include <map>
#include <set>

#include "tests/rules/battle.hpp"

namespace tessera::test {
namespace {

constexpr int wind = 3;
constexpr int cold = 4;
constexpr int heat = 5;

Battle fighting(const std::string& ruleset, int weather = 0, std::vector<Held> chits = {}) {
  Battle battle(ruleset, std::move(chits), {.weather = weather});
  battle.walk_to(battle.during(1));
  return battle;
}

Json fight(Battle& battle, const std::string& combat, const std::string& choices = "{}", Seat seat = anna) {
  battle.must(seat, {{"type", "combat"}, {"combat", combat}, {"choices", json(choices)}});
  return Json::parse(battle.entry_texts(spectator).back());
}

int wounds_of(const Json& face) { return face == "skull" ? 2 : static_cast<int>(face == "wound"); }

TEST_CASE("MeG's five dice have the skulls, wounds, specials and blanks of the rulings") {
  const std::map<std::string, std::vector<int>> due{{"black", {0, 1, 1, 4}},
                                                    {"white", {0, 2, 1, 3}},
                                                    {"green", {1, 2, 1, 2}},
                                                    {"yellow", {1, 3, 1, 1}},
                                                    {"red", {2, 3, 1, 0}}};
  Battle battle = fighting("meg");
  for (const auto& [colour, sides] : due) {
    const std::string die = colour;
    CAPTURE(die);
    std::map<std::string, int> seen;
    for (int i = 0; i < 18; ++i) {
      battle.must(anna, {{"type", "roll"}, {"dice", "100 " + colour}});
      const Json rolled = Json::parse(battle.entry_texts(spectator).back());
      for (const Json& face : rolled.at("faces")) ++seen[face];
    }
    std::size_t place = 0;
    for (const char* face : {"skull", "wound", "special", "blank"}) {
      // 300 for each side, within four standard deviations.
      CHECK(std::abs(seen[face] - 300 * sides[place]) <= (sides[place] == 0 ? 0 : 85));
      ++place;
    }
  }
}

TEST_CASE("a MeG combat throws both sides' dice, and each wounds the other") {
  Battle battle = fighting("meg");
  CHECK(fight(battle, "combat").at("kinds") == json(R"(["green","green"])"));
  for (int i = 0; i < 20; ++i) {
    const Json rolled = fight(battle, "combat", R"({"dice":"red + 2 green","against":"white"})");
    const Json& faces = rolled.at("faces");
    const int dealt = wounds_of(faces[0]) + wounds_of(faces[1]) + wounds_of(faces[2]);
    CHECK(rolled.at("kinds") == json(R"(["red","green","green","white"])"));
    CHECK(rolled.at("total") == dealt);
    CHECK(rolled.at("against_total") == wounds_of(faces[3]));
    CHECK_SAYS(rolled.at("text"), fmt::format("Ben takes {} wound", dealt),
               fmt::format("Anna takes {} wound", wounds_of(faces[3])));
    CHECK(rolled.at("text").get<std::string>().find("margin") == std::string::npos);
  }
  for (const char* dice : {"2d6", "red+1", "purple", "3 red kh1"})
    CHECK(battle.send(anna, {{"type", "combat"}, {"combat", "combat"}, {"choices", {{"dice", dice}}}}).code ==
          "bad-choice");
  CHECK(order(battle, spectator, "combat", R"({"combat":"combat"})") == "forbidden");
}

TEST_CASE("in deep cold MeG's close combat kills, and its shooting still wounds") {
  Battle battle = fighting("meg", cold);
  for (int i = 0; i < 12; ++i) {
    const Json rolled = fight(battle, "combat", R"({"dice":"3 red"})");
    const Json& faces = rolled.at("faces");
    const auto hurts = [](const Json& face) { return wounds_of(face) > 0; };
    const auto kills = std::count_if(faces.begin(), faces.begin() + 3, hurts);
    CHECK_SAYS(rolled.at("text"), "3 red against", "Deep cold", fmt::format("Ben takes {} kill", kills));
  }
  CHECK_SAYS(fight(battle, "shot").at("outcome"), "Ben takes", "wound");
}

TEST_CASE("in strong wind MeG's shooting is one colour down, and its close combat is not") {
  Battle battle = fighting("meg", wind);
  const Json shot = fight(battle, "shot", R"({"dice":"red + 2 green + white + black"})");
  CHECK(shot.at("kinds") == json(R"(["yellow","white","white","black","black"])"));
  CHECK_SAYS(shot.at("text"), "Strong wind, one colour down");
  CHECK(fight(battle, "shot", R"({"dice":"red","weather":false})").at("kinds") == json(R"(["red"])"));
  CHECK(fight(battle, "combat", R"({"dice":"red"})").at("kinds") == json(R"(["red","green"])"));
}

TEST_CASE("a KaB test is one die, against the side that is tested") {
  Battle battle = fighting("meg");
  const Json rolled = fight(battle, "kab", R"({"dice":"yellow","seat":"player2"})");
  CHECK(rolled.at("kinds") == json(R"(["yellow"])"));
  CHECK_SAYS(rolled.at("outcome"), fmt::format("Ben takes {} wound", wounds_of(rolled.at("faces")[0])));
  CHECK(order(battle, anna, "combat", R"({"combat":"kab","choices":{"twice":true}})") == "bad-choice");
}

TEST_CASE("Morale collapse offers a second KaB test in the turn of its play") {
  Battle battle = fighting("meg", 0, {{roman, "quality", 4}});
  REQUIRE(battle.report(enemy, "unit-broken") == "ok");
  REQUIRE(battle.play(roman, "morale-collapse") == "ok");
  const Json rolled = fight(battle, "kab", R"({"twice":true})", ben);
  CHECK(rolled.at("faces").size() == 2);
  CHECK_SAYS(rolled.at("text"), "Morale collapse");
  battle.walk_to("turn:2");
  CHECK(order(battle, ben, "combat", R"({"combat":"kab","choices":{"twice":true}})") == "bad-choice");
}

TEST_CASE("Fortuna gives a general's KaB test a second roll of the same die") {
  Battle battle = fighting("meg", 0, {{roman, "generals", 5}});
  REQUIRE(battle.play(roman, "fortuna") == "ok");
  const Json rolled = fight(battle, "kab", R"({"dice":"red","fortuna":true})");
  CHECK(rolled.at("dice").size() == 2);
  CHECK_SAYS(rolled.at("text"), "two rolls of red");
  CHECK(battle.follow_up(anna, "generals", "keep", R"({"roll":"second"})") == "ok");
}

TEST_CASE("an ADLG melee: quality, factors, the margin and the cohesion lost") {
  for (const int weather : {0, cold}) {
    Battle battle = fighting("adlg", weather);
    std::set<int> margins;
    for (int i = 0; i < 150; ++i) {
      const int factor = i % 11 - 5;
      const Json rolled = fight(
          battle, "melee",
          fmt::format(R"({{"factor":{},"dice":"elite","against_factor":1,"against":"mediocre"}})", factor));
      const int mine = rolled.at("dice")[0];
      const int theirs = rolled.at("dice")[1];
      const int margin = (mine <= 3 ? mine + 1 : mine) + factor - (theirs >= 4 ? theirs - 1 : theirs) - 1;
      const int size = std::abs(margin);
      margins.insert(size);
      CHECK(rolled.at("margin") == margin);
      CHECK_SAYS(rolled.at("text"), "margin");
      const std::string loss =
          size >= 7 ? "routs" : fmt::format("loses {} cohesion", weather == cold ? size : (size + 1) / 2);
      CHECK_SAYS(rolled.at("outcome"),
                 margin == 0 ? "Neither" : (margin > 0 ? "Ben's unit " : "Anna's unit ") + loss);
      CHECK(rolled.contains("notes") == (weather == cold));
    }
    CHECK(margins.size() >= 8);
  }
}

TEST_CASE("an ADLG shot costs the target one point if he is beaten, and the shooter nothing") {
  Battle battle = fighting("adlg");
  for (int i = 0; i < 30; ++i) {
    const Json rolled = fight(battle, "shot", R"({"against_factor":1})");
    const bool beaten = rolled.at("dice")[0].get<int>() > rolled.at("dice")[1].get<int>() + 1;
    CHECK_SAYS(rolled.at("outcome"), beaten ? "Ben's unit loses 1 cohesion" : "Ben's unit loses no cohesion");
  }
}

TEST_CASE("ADLG's weather is offered, changes the roll, and is named in the log") {
  const auto added = [](const Json& rolled) {
    return Json{rolled.at("total").get<int>() - rolled.at("dice")[0].get<int>(),
                rolled.at("against_total").get<int>() - rolled.at("dice")[1].get<int>()};
  };
  Battle windy = fighting("adlg", wind);
  const Json shot = fight(windy, "shot");
  CHECK(added(shot) == json("[-1,0]"));
  CHECK_SAYS(shot.at("text"), "Strong wind");
  CHECK(added(fight(windy, "shot", R"({"weather":false})")) == json("[0,0]"));
  CHECK(added(fight(windy, "melee")) == json("[0,0]"));

  Battle hot = fighting("adlg", heat);
  CHECK(added(fight(hot, "melee")) == json("[0,0]"));
  const Json melee = fight(hot, "melee", R"({"against_weather":true})");
  CHECK(added(melee) == json("[0,-1]"));
  CHECK_SAYS(melee.at("text"), "Great heat", "on Ben");
}

}  // namespace
}  // namespace tessera::test
