// Stage 4, enumerated over every fall of the dice, and the scenarios that replace it.
#include "server/rules/stage4.hpp"

#include <deque>
#include <set>

#include "tests/rules/battle.hpp"

namespace tessera::test {
namespace {

using Rolls = std::deque<std::vector<int>>;

// The 2d6 come from `table`, and the category dice from `categories`.
auto roll(const rules::Rulebook& book, Rolls table, std::deque<int> categories = {1, 2}) {
  return rules::roll_stage4(book, std::nullopt, [&](std::string label, int count, int sides) {
    Throw thrown{std::move(label), sides, count == 2 ? table.at(0) : std::vector{categories.at(0)}};
    count == 2 ? table.pop_front() : categories.pop_front();
    return thrown;
  });
}

std::vector<int> pair_of(int fall) { return {fall / 6 + 1, fall % 6 + 1}; }

// In 216ths, by the chits of each army and the weather: "1 0 weather".
std::map<std::string, int> odds_of(const rules::Rulebook& book) {
  std::map<std::string, int> falls;
  for (int first = 0; first < 36; ++first) {
    const bool rolls_again = pair_of(first)[0] + pair_of(first)[1] == 7;
    for (int rest = 0; rest < (rolls_again ? 36 * 36 : 1); ++rest) {
      const auto rolled = roll(book, {pair_of(first), pair_of(rest / 36), pair_of(rest % 36)});
      Each<Army, int> chits;
      for (const auto& chit : rolled.chits) ++chits[chit.army];
      falls[fmt::format("{} {}{}", chits[roman], chits[enemy], rolled.weather ? " weather" : "")] +=
          rolls_again ? 1 : 36 * 36;
    }
  }
  for (auto& each : falls) {
    CHECK(each.second % 216 == 0);
    each.second /= 216;
  }
  return falls;
}

const rules::Rulebook& book_of(const std::string& ruleset) {
  return *plain_shelf().find(ruleset, "")->rulebook;
}

TEST_CASE("stage 4 has the odds of the table, in 216ths") {
  const std::map<std::string, int> expected{{"0 0", 117},       {"1 0", 42},        {"0 1", 42},
                                            {"0 0 weather", 7}, {"1 0 weather", 2}, {"0 1 weather", 2},
                                            {"1 1", 2},         {"2 0", 1},         {"0 2", 1}};
  CHECK(Json(odds_of(book_of(each_ruleset()))) == Json(expected));
}

TEST_CASE("2-4 is a Roman chit, 10-12 an Enemy one, and 5, 6, 8 and 9 are nothing") {
  const auto& book = book_of(each_ruleset());
  for (const int total : {2, 3, 4, 5, 6, 8, 9, 10, 11, 12}) {
    const auto rolled = roll(book, {{total / 2, total - total / 2}});
    REQUIRE(rolled.chits.size() == (total <= 4 || total >= 10 ? 1 : 0));
    if (!rolled.chits.empty()) CHECK(id_of(rolled.chits[0].army) == (total <= 4 ? "roman" : "enemy"));
    CHECK_FALSE(rolled.weather);
  }
}

TEST_CASE("the category die reads down the table, and a repeat re-rolls the second die only") {
  const auto& book = book_of(each_ruleset());
  int face = 0;
  for (const char* category :
       {"manoeuvres", "adjustments", "terrain", "generals", "late-arrival", "quality"}) {
    CHECK(roll(book, {{1, 1}}, {++face}).chits.at(0).category == category);
  }
  const auto rolled = roll(book, {{3, 4}, {1, 1}, {6, 6}}, {4, 4, 4, 6});
  CHECK(rolled.chits.at(0).category == "generals");
  CHECK(rolled.chits.at(1).category == "quality");
  CHECK(rolled.throws.size() == 7);
}

TEST_CASE("leaving the lobby shows all of stage 4 to everyone, and no face until the armies are in") {
  const std::string ruleset = each_ruleset();
  std::set<std::size_t> chit_counts;
  for (std::uint64_t seed = 1; seed <= 20; ++seed) {
    Table table({{"ruleset", ruleset}}, seed);
    table.step();
    std::size_t chits = 0;
    for (const Json& entry : table.entries(spectator, "stage4-roll")) {
      const std::vector<int> dice = entry.at("dice");
      if (dice.size() == 2 && (dice[0] + dice[1] <= 4 || dice[0] + dice[1] >= 10)) ++chits;
    }
    const Json shown = table.view(umpire).at("chits");
    CHECK(shown.size() == chits);
    CHECK(shown == table.view(spectator).at("chits"));
    for (const Json& chit : shown) CHECK(chit.at("state") == "undrawn");
    chit_counts.insert(chits);
  }
  CHECK(chit_counts.size() > 1);
}

TEST_CASE("a scenario rolls what it leaves out, from a full cup for each chit") {
  std::set<int> faces;
  std::set<std::string> categories;
  bool alike = false;
  for (std::uint64_t seed = 1; seed <= 40; ++seed) {
    Table table(
        json(
            R"({"ruleset":"meg","scenario":{"effects":[{"army":"enemy"},{"army":"enemy","category":"terrain"}]}})"),
        seed);
    table.walk_to("terrain-start");
    const Json chits = table.view(ben).at("chits");
    categories.insert(chits.at(0).at("category").get<std::string>());
    faces.insert(chits.at(0).at("face").get<int>());
    alike = alike || chits.at(0).at("face") == chits.at(1).at("face");
  }
  CHECK(faces == std::set{1, 2, 3, 4, 5, 6});
  CHECK(categories ==
        std::set<std::string>{"manoeuvres", "adjustments", "generals", "late-arrival", "quality"});
  CHECK(alike);
}

TEST_CASE("a scenario says what it fixed but never the face") {
  const Battle battle("meg", {{roman, "terrain", 3}}, {.weather = 2});
  CHECK(last(battle, "created").at("scenario") ==
        json(R"({"effects":[{"army":"roman","category":"terrain","face_fixed":true}],"weather":"fixed"})"));
  CHECK(battle.entries(spectator, "stage4-roll").empty());
}

TEST_CASE("a scenario that the rules could not give is refused") {
  for (const char* scenario :
       {R"({"effects":[{"army":"roman","category":"terrain"},{"army":"enemy","category":"terrain"}]})",
        R"({"effects":[{"army":"roman"},{"army":"roman"},{"army":"enemy"}]})",
        R"({"effects":[{"army":"roman","face":7}]})", R"({"effects":[{"army":"roman","face":0}]})",
        R"({"effects":[{"army":"roman","category":"cavalry"}]})", R"({"weather":7})"}) {
    INFO(std::string(scenario));
    CHECK_THROWS(Table({{"ruleset", "meg"}, {"scenario", json(scenario)}}));
  }
}

}  // namespace
}  // namespace tessera::test
