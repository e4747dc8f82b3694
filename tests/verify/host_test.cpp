// A host who plays: he holds Anna's seat, reads every commit, restarts the server and puts copies back.
#include <doctest/doctest.h>

#include <algorithm>
#include <set>

#include "client-cli/verify/verify.hpp"
#include "protocol/dice.hpp"
#include "protocol/text.hpp"
#include "tests/verify/battle.hpp"

namespace tessera::test {
namespace {

std::shared_ptr<game::Reserve> new_memory(int length = 64) {
  static std::uint64_t runs = 900;
  return std::make_shared<game::Reserve>(seeded_random(++runs), length);
}

Table open_game(int chain_length = 64) {
  Table table(Json{{"ruleset", "open"}}, Table::Options{.chain_length = chain_length});
  table.step();
  table.stirring = false;
  return table;
}

Table restarted(const Table& table) { return table.reloaded(table.commits().size(), new_memory()); }

void come(Table& table, Seat player) {
  REQUIRE(table.join(player).ok());
  table.stir(player);
}

Json big_roll(Table& table, Seat seat) {
  table.must(seat, {{"type", "roll"}, {"dice", "20d20"}});
  return table.entries(seat, "rolled").back();
}

// Whether the stored commits foretell the seat's next roll: from the seeds alone, or with any stored
// string for its one-use secret.
bool foreseen(Table& table, Seat seat) {
  std::set<std::string> stored;
  for (const std::string& commit : table.commits()) {
    for (std::size_t at = 0; at + 64 <= commit.size(); ++at) {
      if (at > 0 && commit[at - 1] == '"' && is_hex(commit.substr(at, 64), 64))
        stored.insert(commit.substr(at, 64));
    }
  }
  const Json rolled = big_roll(table, seat);
  if (rolled.contains("mix")) return stored.contains(rolled["mix"].get<std::string>());
  const std::string first = table.entries(seat, "ready").at(0).at("entropy");
  const std::string second = table.entries(seat, "ready").at(1).at("entropy");
  return std::any_of(stored.begin(), stored.end(), [&](const std::string& seed) {
    return Json(derive({seed, first, second}, roll_label(rolled["roll"]), 20, 20).faces) == rolled["dice"];
  });
}

// Ends the game.
std::string final_report(Table& table) {
  table.must(anna, {{"type", "resign"}});
  for (const Seat seat : all_seats) {
    const verify::Verdict verdict = verify::check_record(table.record(seat).dump());
    CHECK_MESSAGE(verdict.holds, verdict.summary);
  }
  return joined(verify::check_record(table.record(ben).dump()).lines, "\n");
}

TEST_CASE("a chain gives its secrets in turn, each the hash of the next") {
  for (const int length : {1, 2, 7, 100}) {
    game::HashChain chain(std::string(64, 'f'), length);
    std::string before = chain.secret(0);
    for (int number = 1; number <= length; ++number) {
      CHECK(hex(secret_before(chain.secret(number))) == before);
      before = chain.secret(number);
    }
    CHECK(before == std::string(64, 'f'));
  }
}

TEST_CASE("the store foretells no roll, though it does without a chain") {
  Table table = open_game();
  for (int i = 0; i < 6; ++i) CHECK_FALSE(foreseen(table, i % 2 == 0 ? anna : ben));
  CHECK(has(final_report(table), "6 of 6 throws mixed in a one-use secret."));
  Table plain = open_game(0);
  CHECK(foreseen(plain, anna));
}

TEST_CASE("the last entropy fixes neither stage 4, nor the weather, nor a chit") {
  const Json scenario{{"effects", {{{"army", "roman"}}}}, {"roll_weather", true}};
  std::set<Json> categories;
  std::set<Json> faces;
  std::set<Json> weathers;
  const Table created(Json{{"ruleset", "meg"}, {"scenario", scenario}});
  for (int run = 0; run < 8; ++run) {
    // The same seeds and the same entropy each time.
    Table table = restarted(created);
    table.join(anna);
    table.walk_to("terrain-start");
    categories.insert(table.entries(anna, "chit").at(0).at("chit"));
    faces.insert(table.entries(anna, "chit").at(0).at("face"));
    weathers.insert(table.entries(anna, "weather").at(0).at("result"));
    table.must(anna, {{"type", "show-chit"}, {"chit", table.entries(anna, "chit").at(0).at("chit")}});
    CHECK_FALSE(has(final_report(table), "from the seeds alone"));
  }
  CHECK(categories.size() > 1);
  CHECK(faces.size() > 1);
  CHECK(weathers.size() > 1);
}

TEST_CASE("while the opponent is away, restarts give one known roll and never another") {
  Table table = open_game();
  std::set<Json> tries;
  for (int run = 0; run < 4; ++run) {
    table = restarted(table);
    come(table, anna);
    Table attempt = table.replayed();
    tries.insert(big_roll(attempt, anna)["dice"]);
  }
  CHECK(tries.size() == 1);
  CHECK(foreseen(table, anna));
  come(table, ben);
  CHECK_FALSE(foreseen(table, anna));
  CHECK(has(final_report(table),
            "1 of 2 throws mixed in a one-use secret, from 5 chains. 1 came from the seeds"));
}

TEST_CASE("a copy put back under a running server buys no second secret, and no use of one that was seen") {
  Table table = open_game();
  const std::size_t copy = table.commits().size();
  CHECK(big_roll(table, anna).contains("mix"));
  std::set<Json> tries;
  for (int run = 0; run < 4; ++run) {
    table = table.reloaded(copy, table.reserve());
    come(table, anna);
    const Json rolled = big_roll(table, anna);
    CHECK_FALSE(rolled.contains("mix"));
    tries.insert(rolled["dice"]);
  }
  CHECK(tries.size() == 1);
}

TEST_CASE("a host who keeps his answer back foresees nothing") {
  Table table = restarted(open_game());
  table.join(anna);
  come(table, ben);
  CHECK_FALSE(foreseen(table, ben));
  CHECK_FALSE(foreseen(table, anna));
  table.stir(anna);
  CHECK_FALSE(foreseen(table, ben));
  CHECK(has(final_report(table), "for 2 only one player had answered"));
}

TEST_CASE("clients that never answer play on from the seeds") {
  Table table = restarted(open_game());
  table.join(anna);
  table.join(ben);
  CHECK_FALSE(big_roll(table, anna).contains("mix"));
  CHECK(has(final_report(table), "0 of 1 throw"));
}

TEST_CASE("a game that leaves memory keeps its chain") {
  Table table = open_game();
  table = table.reloaded(table.commits().size(), table.reserve());
  const std::size_t commits = table.commits().size();
  table.join(anna);
  CHECK(table.commits().size() == commits);
  CHECK_FALSE(foreseen(table, anna));
}

TEST_CASE("a chain is renewed before it runs out") {
  Table table = open_game(4);
  table.stirring = true;
  for (int i = 0; i < 30; ++i) CHECK(big_roll(table, anna).contains("mix"));
  CHECK(has(final_report(table), "30 of 30 throws"));
}

TEST_CASE("two nodes each mix in their own chain, and a lost race spends nothing") {
  Table first = open_game();
  Table second = restarted(first);
  come(second, ben);
  first.catch_up(second);
  come(first, anna);
  for (int i = 0; i < 3; ++i) {
    second.catch_up(first);
    CHECK(first.probe(anna, {{"type", "roll"}, {"dice", "d6"}}).ok());
    CHECK_FALSE(foreseen(second, ben));
    first.catch_up(second);
    CHECK_FALSE(foreseen(first, anna));
  }
  CHECK(has(final_report(first), "6 of 6 throws mixed in a one-use secret, from 2 chains."));
}

TEST_CASE("a void gives the same dice, whichever chain there is by then") {
  for (const bool chained_first : {true, false}) {
    for (const char* effect : {"stragglers", "hangover"}) {
      const bool hangover = std::string_view(effect) == "hangover";
      const Json chit{{"army", "enemy"}, {"category", "late-arrival"}, {"face", hangover ? 2 : 1}};
      Table table({{"ruleset", "meg"}, {"scenario", {{"effects", Json::array({chit})}}}},
                  Table::Options{.chain_length = chained_first ? 64 : 0});
      table.walk_to(hangover ? "after-deployment" : "before-deployment");
      std::set<Json> picks;
      for (int run = 0; run < 4; ++run) {
        table.must(ben, {{"type", "play"}, {"chit", "late-arrival"}, {"effect", effect}});
        picks.insert(table.entries(ben, "played").back().at("picks"));
        table.must(Seat::umpire, {{"type", "void"}, {"chit", "late-arrival"}, {"reason", "A slip"}});
        table = restarted(table);
        if (run == 1) continue;
        come(table, anna);
        come(table, ben);
      }
      CHECK(picks.size() == 1);
      final_report(table);
    }
  }
}

TEST_CASE("a head and its answers clear no ready flag, and are logged for no onlooker or ended game") {
  Table table = open_game();
  table.must(anna, {{"type", "ready"}});
  table = restarted(table);
  const std::size_t commits = table.commits().size();
  table.join(Seat::spectator);
  CHECK(table.game().peek({table.invite(anna)}));
  CHECK(table.commits().size() == commits);
  table.join(ben);
  const Json stir{
      {"type", "stir"}, {"head", table.view(ben).at("heads").at(0)}, {"entropy", std::string(64, '7')}};
  CHECK(table.send(Seat::umpire, stir).code == "forbidden");
  CHECK(table.send(ben, stir).ok());
  CHECK(table.send(ben, stir).code == "no-trigger");
  CHECK_FALSE(table.view(ben).contains("heads"));
  CHECK(table.view(ben).at("seats").at("player1").at("ready") == true);

  table.must(ben, {{"type", "resign"}});
  const std::string record = table.record(ben).dump();
  const auto remembering = [&](char digit) {
    return verify::Remembered{.seat = ben,
                              .stirs = {{stir["head"].get<std::string>(), std::string(64, digit)}}};
  };
  CHECK(verify::check_record(record, remembering('7')).holds);
  CHECK_FALSE(verify::check_record(record, remembering('8')).holds);
  Table over = restarted(table);
  over.join(anna);
  CHECK(over.commits().size() == table.commits().size());
  CHECK_FALSE(over.view(anna).contains("heads"));
}

TEST_CASE("a private action does not show in whether the next roll is mixed") {
  Table first = restarted(open_game());
  come(first, ben);
  Table second = restarted(first);
  second.must(anna, {{"type", "plan"}, {"items", {"Wait"}}});
  first.catch_up(second);
  CHECK_FALSE(big_roll(first, ben).contains("mix"));
  second.catch_up(first);
  second.must(anna, {{"type", "say"}, {"text", "Here"}});
  first.catch_up(second);
  CHECK(big_roll(first, ben).contains("mix"));
}

}  // namespace
}  // namespace tessera::test
