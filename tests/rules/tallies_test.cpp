// Tallies, losses and the result. The plain army breaks at 6.
#include "tests/rules/cards.hpp"

namespace tessera::test {
namespace {

std::string lose(Table& table, Seat seat, int change, Json more = Json::object()) {
  more.update({{"type", "tally"}, {"tally", "losses"}, {"change", change}});
  return table.send(seat, more).code;
}

TEST_CASE("losses count against the break point, and a broken army ends nothing") {
  Battle battle(each_ruleset(), {});
  battle.walk_to(battle.during(1));
  CHECK(lose(battle, anna, -1) == "bad-choice");
  CHECK(lose(battle, anna, 0) == "bad-choice");
  CHECK(lose(battle, umpire, 1) == "bad-choice");
  CHECK(lose(battle, spectator, 1, {{"seat", "player1"}}) == "forbidden");
  CHECK(lose(battle, anna, 5, {{"seat", "player2"}}) == "ok");
  CHECK(battle.seen("/tallies/1") ==
        json(R"({"id":"losses","label":"Losses","seat":"player2","value":5,"limit":6,"reached":false})"));
  CHECK(battle.action(anna, "result").is_null());
  CHECK(lose(battle, ben, 1) == "ok");
  CHECK(lose(battle, ben, 1) == "ok");
  CHECK(battle.entries(spectator, "limit-reached").size() == 1);
  CHECK_SAYS(last(battle, "limit-reached").at("text"), "Ben's army", "break point of 6");
  CHECK(battle.at() == battle.during(1));
  CHECK(battle.seen("/result").is_null());
  for (const Seat seat : {anna, ben})
    CHECK(battle.action(seat, "result").at("send").at("winner") == "player1");
  CHECK(lose(battle, anna, 6) == "ok");
  CHECK(battle.action(ben, "result").at("send").at("winner") == "draw");
  CHECK(lose(battle, ben, -2) == "ok");
  CHECK(take_action(battle, ben, "result").ok());
  CHECK(order(battle, anna, "finish", R"({"winner":"player2"})") == "ok");
  CHECK(battle.seen("/result") == json(R"({"winner":"player2"})"));
  CHECK(battle.record(spectator).at("result") == battle.seen("/result"));
  CHECK(lose(battle, anna, 1) == "too-late");
}

TEST_CASE("a tally's action asks for the unit, and needs none") {
  Battle battle(each_ruleset(), {});
  battle.walk_to(battle.during(1));
  CHECK(battle.action(ben, "tally losses").at("choices").back().at("name") == "unit");
  CHECK(take_action(battle, ben, "tally losses", {{"change", 1}, {"unit", "Gauls"}}).ok());
  CHECK_SAYS(last(battle, "tally").at("text"), "for Ben (Gauls): now 1");
  CHECK(take_action(battle, ben, "tally losses", {{"change", 1}}).ok());
  CHECK_SAYS(last(battle, "tally").at("text"), "for Ben: now 2");
}

TEST_CASE("a break point that falls to the losses is reached too") {
  Battle battle(each_ruleset(), {});
  battle.walk_to(battle.during(1));
  lose(battle, anna, 4);
  CHECK(order(battle, anna, "restate", R"({"break_point":4})") == "ok");
  CHECK(last(battle, "limit-reached").at("limit") == 4);
}

TEST_CASE("marking a unit broken is the report too, and looks the same whatever the chit") {
  const std::string ruleset = each_ruleset();
  Texts seen;
  for (const int face : {1, 4}) {
    Battle battle(ruleset, {{roman, "quality", face}});
    battle.walk_to(battle.during(1));
    CHECK(lose(battle, ben, 1) == "ok");
    CHECK(battle.seen("/reports").empty());
    CHECK(take_action(battle, ben, "broken", {{"change", battle.meg() ? 1 : 2}, {"unit", "Gauls"}}).ok());
    CHECK(battle.seen("/reports/0/event") == "unit-broken");
    seen.push_back(battle.seen("/reports", ben).dump() + battle.seen("/actions", ben).dump());
    CHECK((battle.play(roman, "morale-collapse") == "ok") == (face == 4));
  }
  CHECK(seen[0] == seen[1]);
}

TEST_CASE("a result needs both players to name the same winner, and resigning names the other") {
  const auto begun = [] {
    Table table(Json{{"ruleset", "open"}});
    table.step();
    return table;
  };
  Table agreed = begun();
  order(agreed, anna, "finish", R"({"winner":"player1"})");
  order(agreed, ben, "finish", R"({"winner":"player2"})");
  order(agreed, ben, "finish");
  CHECK(agreed.view(ben).at("result").is_null());
  CHECK(order(agreed, ben, "finish", R"({"winner":"umpire"})") == "bad-request");
  order(agreed, ben, "finish", R"({"winner":"player1"})");
  CHECK(agreed.view(ben).at("result") == json(R"({"winner":"player1"})"));
  CHECK_SAYS(last(agreed, "ended").at("text"), "Anna");

  Table resigned = begun();
  order(resigned, anna, "resign");
  CHECK(resigned.view(spectator).at("result") == json(R"({"winner":"player2"})"));
  Table stopped = begun();
  order(stopped, umpire, "finish");
  CHECK(stopped.view(spectator).at("result") == json(R"({"winner":null})"));
  CHECK(stopped.view(spectator).at("tallies").empty());
}

}  // namespace
}  // namespace tessera::test
