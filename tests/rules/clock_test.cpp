// From the lobby to the end: the clock, bidding, armies, and the `open` ruleset.
#include "tests/rules/battle.hpp"

namespace tessera::test {
namespace {

// The stops at which skipping halts, up to the second turn.
std::string halts(Battle& battle) {
  std::string stops;
  while (battle.at() != battle.during(2)) {
    const Json promised = battle.seen("/next_stop");
    battle.step(true);
    CHECK(promised == battle.at());
    stops += (stops.empty() ? "" : " ") + battle.at();
  }
  return stops;
}

TEST_CASE("the lobby is left only when both players have given entropy") {
  Table table({{"ruleset", each_ruleset()}});
  CHECK(order(table, anna, "roll", R"({"dice":"d6"})") == "too-early");
  CHECK(order(table, anna, "ready", R"({"entropy":null})") == "bad-request");
  CHECK(order(table, anna, "ready") == "ok");
  CHECK(order(table, umpire, "advance", R"({"reason":"Ben is slow"})") == "too-early");
  CHECK(order(table, umpire, "ready") == "forbidden");
  CHECK(order(table, ben, "ready") == "ok");
  CHECK(table.at() == "bidding");
}

TEST_CASE("bids go down, and the lowest commands Rome when the other player concedes") {
  Table table({{"ruleset", each_ruleset()}});
  table.step();
  CHECK(order(table, anna, "ready") != "ok");
  CHECK(order(table, anna, "concede") == "too-early");
  CHECK(order(table, anna, "bid", R"({"points":200})") == "ok");
  CHECK(order(table, ben, "bid", R"({"points":200})") == "bad-choice");
  CHECK(order(table, ben, "bid", R"({"points":0})") == "bad-choice");
  CHECK(order(table, umpire, "bid", R"({"points":150})") == "forbidden");
  CHECK(order(table, ben, "bid", R"({"points":190})") == "ok");
  CHECK(table.view(ben).at("you").at("army").is_null());
  CHECK(order(table, ben, "concede") == "forbidden");
  CHECK(order(table, anna, "concede") == "ok");
  CHECK(table.at() == "armies");
  CHECK(table.view(ben).at("you").at("army") == "roman");
  CHECK(order(table, anna, "bid", R"({"points":100})") == "too-late");
}

TEST_CASE("an opening bid and a step bound the auction") {
  Table table(json(R"({"ruleset":"meg","opening_bid":10000,"bid_step":100})"));
  table.step();
  CHECK(order(table, anna, "bid", R"({"points":10001})") == "bad-choice");
  CHECK(order(table, anna, "bid", R"({"points":10000})") == "ok");
  CHECK(order(table, ben, "bid", R"({"points":9901})") == "bad-choice");
  CHECK(order(table, ben, "bid", R"({"points":9900})") == "ok");
}

TEST_CASE("a chit goes to whoever wins its army") {
  Table table(
      json(R"({"ruleset":"meg","scenario":{"effects":[{"army":"roman","category":"terrain","face":3}]}})"));
  table.step();
  order(table, umpire, "assign", R"({"roman":"player2"})");
  table.walk_to("terrain-start");
  CHECK(table.view(ben).at("chits").at(0).at("face") == 3);
  CHECK_FALSE(table.view(anna).at("chits").at(0).contains("face"));
}

TEST_CASE("armies are checked, may be entered again, and are locked by the draw") {
  Table table({{"ruleset", "adlg"}});
  table.walk_to("armies");
  CHECK(order(table, anna, "ready") == "too-early");
  for (const char* wrong :
       {R"({"generals":[]})", R"({"generals":[{"name":"Cato","grade":"legendary"}]})",
        R"({"generals":[{"name":"Cato","grade":"ordinary"},{"name":"cato","grade":"ordinary"}]})",
        R"({"unit_count":0})", R"({"break_point":null})", R"({"units":[{"name":"Velites"}]})"}) {
    Json army = Table::plain_army(roman);
    army.update(json(wrong));
    CHECK(table.send(anna, army).code == "bad-choice");
  }
  table.must(anna, Table::plain_army(enemy));
  table.must(anna, Table::plain_army(roman));
  table.walk_to("terrain-start");
  CHECK(table.view(ben).at("armies").at("roman").at("generals").at(0).at("name") == "Scipio");
  CHECK(table.send(anna, Table::plain_army(roman)).code == "too-late");
}

TEST_CASE("terrain does not begin without the territory and the attacker, who goes first in ADLG") {
  Battle battle("adlg", {}, {.territory = ""});
  CHECK(order(battle, anna, "ready") == "too-early");
  CHECK(order(battle, umpire, "advance", R"({"reason":"Hurry"})") == "too-early");
  CHECK(order(battle, ben, "battlefield", R"({"territory":"steppe","attacker":"enemy"})") == "ok");
  battle.walk_to("after-deployment");
  battle.step();
  CHECK(battle.at() == "turn-start:1:enemy");
  CHECK(order(battle, ben, "battlefield", R"({"territory":"steppe","attacker":"roman"})") == "too-late");
}

TEST_CASE("one player cannot move the clock, nor skip unless both do") {
  Battle battle(each_ruleset(), {});
  for (int times = 0; times < 3; ++times) order(battle, anna, "ready", R"({"skip":true})");
  order(battle, anna, "advance", R"({"reason":"Come on"})");
  CHECK(battle.at() == "terrain-start");
  order(battle, ben, "ready");
  CHECK(battle.at() == "terrain");
  CHECK(order(battle, anna, "ready", R"({"at":"terrain-start"})") == "stale");
  order(battle, anna, "ready");
  CHECK(order(battle, anna, "unready") == "ok");
  order(battle, ben, "ready");
  CHECK(battle.at() == "terrain");
}

TEST_CASE("a public change clears the ready flags, and talk, rolls and secrets do not") {
  Battle battle(each_ruleset(), {{enemy, "generals", 5}});
  const auto stays_ready = [&](Seat seat, const std::string& type, const std::string& fields) {
    order(battle, anna, "ready");
    REQUIRE(order(battle, seat, type, fields) == "ok");
    return battle.seen("/seats/player1/ready") == true;
  };
  CHECK(stays_ready(ben, "say", R"({"text":"One moment"})"));
  CHECK(stays_ready(ben, "roll", R"({"dice":"2d6"})"));
  CHECK(stays_ready(ben, "plan", R"({"items":["Ambush in the wood"]})"));
  CHECK(stays_ready(ben, "seal", R"({"chit":"generals","effect":"fortuna"})"));
  CHECK_FALSE(stays_ready(ben, "battlefield", R"({"territory":"desert","attacker":"roman"})"));
  CHECK_FALSE(stays_ready(ben, "play", R"({"chit":"generals","effect":"fortuna"})"));
  CHECK_FALSE(stays_ready(umpire, "void", R"({"chit":"generals","reason":"A slip"})"));
  battle.walk_to(battle.during(1));
  CHECK_FALSE(stays_ready(ben, "report", R"({"event":"order","army":"roman"})"));
}

TEST_CASE("a game with no chits skips straight to deployment and then from turn to turn") {
  Battle battle(each_ruleset(), {});
  CHECK(halts(battle) ==
        (battle.meg() ? "deployment turn:1 turn:2" : "deployment turn:1:roman turn:1:enemy turn:2:roman"));
}

TEST_CASE("skipping halts at every deadline that a category could have, whatever the face") {
  const std::map<std::string, std::string> expected{
      {"manoeuvres", "deployment units-deployed after-deployment turn:1 turn:2"},
      {"adjustments", "before-deployment deployment after-deployment turn:1 turn:2"},
      {"terrain", "terrain before-deployment deployment after-deployment turn:1 turn:2"},
      {"generals", "deployment turn-start:1 turn:1 turn-start:2 turn:2"},
      {"late-arrival", "before-deployment deployment after-deployment turn:1 turn:2"},
      {"quality", "deployment turn-start:1 turn:1 turn:2"}};
  for (const auto& each : expected) {
    for (int face = 1; face <= 6; ++face) {
      Battle battle("meg", {{enemy, each.first, face}});
      CHECK(halts(battle) == each.second);
    }
  }
}

TEST_CASE("skipping halts at the defender's own first turn for his quality chit in ADLG") {
  Battle battle("adlg", {{enemy, "quality", 5}});
  CHECK(halts(battle) == "deployment turn:1:roman turn-start:1:enemy turn:1:enemy turn:2:roman");
}

TEST_CASE("a spent chit stops halting the clock") {
  Battle battle("meg", {{enemy, "terrain", 3}});
  battle.play(enemy, "river-battle");
  CHECK(halts(battle) == "deployment turn:1 turn:2");
}

TEST_CASE("the end is final") {
  Battle battle(each_ruleset(), {});
  CHECK(order(battle, umpire, "resign") == "forbidden");
  CHECK(order(battle, anna, "resign") == "ok");
  CHECK(battle.seen("/at") == "ended");
  CHECK(order(battle, umpire, "rewind", R"({"reason":"Too soon"})") == "too-late");
  CHECK(order(battle, ben, "roll", R"({"dice":"d6"})") == "too-late");
  CHECK(order(battle, ben, "say", R"({"text":"Good game"})") == "ok");
}

TEST_CASE("the open ruleset goes from the lobby to turn 1, with dice and plans but no chits or armies") {
  Table table({{"ruleset", "open"}});
  table.step();
  CHECK(table.at() == "turn-start:1");
  CHECK(table.view(anna).at("chits").empty());
  CHECK(order(table, anna, "bid", R"({"points":100})") == "forbidden");
  CHECK(table.send(anna, Table::plain_army(roman)).code == "forbidden");
  CHECK(order(table, anna, "plan", R"({"items":["Fleet sails north"]})") == "ok");
  table.step();
  CHECK(table.at() == "turn:1");
  CHECK(order(table, anna, "plan", R"({"items":["Fleet sails south"]})") == "too-late");
  CHECK(order(table, ben, "roll", R"({"dice":" D10 + 1 "})") == "ok");
  CHECK(last(table, "rolled").at("total") == last(table, "rolled").at("dice").at(0).get<int>() + 1);
  CHECK(order(table, umpire, "finish") == "ok");
  CHECK(last(table, "plan-opened").is_object());
  CHECK_SAYS(received(table, {ben}), "Fleet sails north");
}

}  // namespace
}  // namespace tessera::test
