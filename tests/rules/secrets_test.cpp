// What a player keeps to himself until its time: plans, sealed plays, secret rolls and private words.
#include "tests/rules/battle.hpp"

namespace tessera::test {
namespace {

bool others_know(const Battle& battle, const std::string& words) {
  return received(battle, {ben, spectator}).find(words) != std::string::npos;
}

TEST_CASE("a plan replaces the last one until deployment ends, and then both are sealed, empty or not") {
  Battle battle(each_ruleset(), {});
  const std::string before = received(battle, {ben, spectator});
  CHECK(order(battle, anna, "plan", R"({"items":["March left"]})") == "ok");
  CHECK(received(battle, {ben, spectator}) == before);
  battle.walk_to("deployment");
  CHECK(order(battle, anna, "plan", R"({"items":["March right"]})") == "ok");
  CHECK(order(battle, anna, "plan", R"({"off_table_generals":["Mago"]})") == "bad-choice");
  battle.step();
  CHECK(battle.entries(spectator, "plan-sealed").size() == 2);
  CHECK(battle.seen("/plans/player1/items", umpire) == json(R"(["March right"])"));
  CHECK(order(battle, anna, "plan", R"({"items":["Stay"]})") == "too-late");
}

TEST_CASE("an item is shown alone, the rest opens at the end, and the hidden unit only with its chit") {
  Battle battle(each_ruleset(), {{roman, "manoeuvres", 5}});
  order(battle, anna, "plan",
        R"({"hidden_unit":"Velites","items":["Gauls in the wood","Equites on the left"]})");
  battle.walk_to(battle.during(1));
  CHECK(order(battle, anna, "show-item", R"({"item":3})") == "bad-choice");
  CHECK(order(battle, anna, "show-item", R"({"item":2})") == "ok");
  CHECK(others_know(battle, "Equites on the left"));
  CHECK_FALSE(others_know(battle, "Gauls in the wood"));
  order(battle, umpire, "finish");
  CHECK(others_know(battle, "Gauls in the wood"));
  CHECK_FALSE(others_know(battle, "Velites"));
  order(battle, anna, "show-chit", R"({"chit":"manoeuvres"})");
  CHECK(others_know(battle, "Velites"));
}

TEST_CASE("a sealed play sends the others nothing, and fires at the last stop of its window") {
  Battle battle(each_ruleset(), {{roman, "adjustments", 3}});
  const std::string before = received(battle, {ben, spectator});
  CHECK(battle.seal(roman, "fear") == "ok");
  CHECK(received(battle, {ben, spectator}) == before);
  CHECK(battle.chit(roman, umpire).at("sealed").at("when") == "before-deployment");
  battle.walk_to("terrain-done");
  CHECK(battle.chit(roman).at("state") == "held");
  battle.step();
  CHECK(last(battle, "played").at("sealed") == true);
  CHECK(battle.chit(roman).at("effect") == "fear");
}

TEST_CASE("a seal fires at the stop that it names, and skipping halts there") {
  Battle battle(each_ruleset(), {{roman, "adjustments", 1}});
  CHECK(battle.seal(roman, "taunting", R"({"when":"terrain-start"})") == "bad-choice");
  CHECK(battle.seal(roman, "taunting", R"({"when":"teatime"})") == "bad-choice");
  CHECK(battle.seal(roman, "taunting", R"({"when":"terrain-done"})") == "ok");
  CHECK(battle.seen("/next_stop") == "before-deployment");
  battle.step(true);
  CHECK(battle.at() == "terrain-done");
  CHECK(battle.chit(roman).at("state") == "played");
}

TEST_CASE("a seal is checked as it is made") {
  Battle battle(each_ruleset(), {{roman, "adjustments", 6}});
  CHECK(battle.seal(roman, "illness") == "not-on-chit");
  CHECK(battle.seal(roman, "in-hoc-signo") == "bad-choice");
  CHECK(battle.seal(roman, "fear", R"({"when":"deployment"})") == "bad-choice");
  battle.walk_to("deployment");
  CHECK(battle.seal(roman, "fear") == "too-late");
}

TEST_CASE("a new seal replaces the old, and unsealing leaves the chit held") {
  Battle battle(each_ruleset(), {{roman, "adjustments", 6}});
  battle.seal(roman, "fear");
  battle.seal(roman, "night-shift");
  battle.walk_to("before-deployment");
  CHECK(order(battle, anna, "unseal", R"({"chit":"adjustments"})") == "ok");
  battle.walk_to(battle.during(1));
  CHECK(battle.chit(roman).at("state") == "held");
}

TEST_CASE("two seals for one stop fire the attacker's first") {
  const std::string ruleset = each_ruleset();
  for (const Army attacker : both_armies) {
    Battle battle(ruleset, {{roman, "terrain", 2}, {enemy, "manoeuvres", 1}}, {.attacker = attacker});
    battle.seal(roman, "local-knowledge");
    battle.seal(enemy, "opening-gambit");
    battle.walk_to("after-deployment");
    const auto plays = battle.entries(spectator, "played");
    REQUIRE(plays.size() == 2);
    CHECK(plays[0].at("army") == id_of(attacker));
  }
}

TEST_CASE("a seal with no deadline waits for its owner, who need not repeat its choices") {
  Battle battle(each_ruleset(), {{roman, "generals", 1}});
  battle.seal(roman, "illness", R"({"choices":{"general":"Hanno"}})");
  battle.walk_to(battle.during(2));
  CHECK(battle.chit(roman).at("state") == "held");
  CHECK(battle.play(roman, "illness") == "ok");
  CHECK(last(battle, "played").at("choices").at("general") == "Hanno");
}

TEST_CASE("a report never fires a seal") {
  Battle battle(each_ruleset(), {{roman, "late-arrival", 3}});
  CHECK(battle.seal(roman, "untimely-delay") == "ok");
  battle.walk_to(battle.during(1));
  battle.report(enemy, "ambush-revealed");
  CHECK(battle.chit(roman).at("state") == "held");
}

TEST_CASE("a seal that has become illegal is dropped privately") {
  Battle battle(each_ruleset(), {{roman, "manoeuvres", 5}});
  order(battle, anna, "plan", R"({"hidden_unit":"Velites"})");
  CHECK(battle.seal(roman, "hidden-ambush", Json{{"when", battle.during(1)}}.dump()) == "ok");
  order(battle, anna, "plan");
  battle.walk_to(battle.during(2));
  CHECK(battle.chit(roman).at("state") == "held");
  CHECK(last(battle, "unsealed", anna).at("secret") == true);
  CHECK(battle.entries(ben, "unsealed").empty());
}

TEST_CASE("that a secret roll was made is public, and its dice open when shown or at the end") {
  Battle battle(each_ruleset(), {});
  for (int rolls = 0; rolls < 2; ++rolls) order(battle, anna, "roll", R"({"dice":"3d6","secret":true})");
  const auto rolled = battle.entries(umpire, "rolled");
  CHECK(battle.entries(ben, "rolled").empty());
  CHECK_FALSE(last(battle, "rolled-secretly", ben).contains("dice"));
  const std::string first = Json{{"roll", rolled.at(0).at("roll")}}.dump();
  CHECK(order(battle, ben, "show-roll", first) != "ok");
  CHECK(order(battle, anna, "show-roll", first) == "ok");
  CHECK(last(battle, "roll-shown").at("dice") == rolled.at(0).at("dice"));
  order(battle, ben, "resign");
  CHECK(last(battle, "roll-shown").at("dice") == rolled.at(1).at("dice"));
}

TEST_CASE("a private word passes only between a player and the umpire") {
  Battle battle(each_ruleset(), {});
  const std::string before = received(battle, {ben, spectator});
  CHECK(order(battle, anna, "say", R"({"text":"Is the wood cover?","to":"umpire"})") == "ok");
  CHECK(order(battle, umpire, "say", R"({"text":"It is","to":"player1"})") == "ok");
  CHECK(order(battle, anna, "say", R"({"text":"Psst","to":"player2"})") != "ok");
  CHECK(received(battle, {ben, spectator}) == before);
  CHECK(last(battle, "said", anna).at("words") == "It is");
}

}  // namespace
}  // namespace tessera::test
