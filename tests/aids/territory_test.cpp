// Territory benefits, rule by rule.
#include <fmt/core.h>

#include <set>

#include "tests/aids/rig.hpp"

namespace tessera::aids {
namespace {

struct Campaign : Rig {
  explicit Campaign(const std::string& owned) : Rig("territory") {
    player("territories", R"({"points":800,)" + owned + '}');
  }

  void group(const char* name, const std::string& type, int bases = 4, int min = 4, int max = 6,
             bool shoots = false) {
    player("group", fmt::format(R"({{"name":"{}","type":"{}","bases":{},"min":{},"max":{},"shoots":{}}})",
                                name, type, bases, min, max, shoots));
  }

  std::string assign(const char* name, const std::string& territory) {
    return attempt(Seat::player1, "assign",
                   fmt::format(R"({{"group":"{}","territory":"{}"}})", name, territory));
  }
};

TEST_CASE("territory: every Agricultural territory adds 25 points") {
  CHECK(Campaign(R"("agricultural":3)").player("check", "{}", "points") == "875");
}

TEST_CASE("territory: a free base goes only to the troop types named") {
  const std::vector<std::pair<std::string, std::set<std::string>>> table{
      {"developed", {"mob", "light-foot", "medium-foot"}},
      {"steppes", {"cavalry", "light-horse"}},
      {"tropical", {"elephants", "light-foot"}},
      {"desert", {"camelry", "light-foot"}}};
  for (const auto& row : table) {
    for (const char* type : {"mob", "light-foot", "medium-foot", "heavy-foot", "cavalry", "light-horse",
                             "camelry", "elephants", "other"}) {
      Campaign army('"' + row.first + "\":1");
      army.group("A", type);
      CHECK(army.assign("A", row.first) ==
            has(row.second.count(type) > 0 ? R"("bases":5)" : "bad-choice group"));
    }
  }
}

TEST_CASE("territory: Developed and Steppes stack, and the others apply once") {
  for (const std::string territory :
       {"developed", "steppes", "woodland", "mountains", "tropical", "desert"}) {
    CAPTURE(territory);
    Campaign army('"' + territory + "\":2");
    for (const char* name : {"A", "B", "C"})
      army.group(name, territory == "steppes" ? "cavalry" : "light-foot", 4, 4, 6, true);
    const bool stacks = territory == "developed" || territory == "steppes";
    CHECK(army.assign("A", territory) == has(R"("legal":true)"));
    CHECK(army.assign("B", territory) == has(stacks ? R"("legal":true)" : "bad-choice territory"));
    CHECK(army.assign("C", territory) == has("bad-choice territory"));
  }
}

TEST_CASE("territory: a benefit needs its territory") {
  Campaign army(R"("mountains":1)");
  army.group("A", "cavalry");
  CHECK(army.assign("A", "steppes") == has("bad-choice territory"));
  army.assign("A", "mountains");
  CHECK(army.attempt(Seat::player1, "territories", R"({"points":800})") == has("bad-choice mountains"));
}

TEST_CASE("territory: Woodland raises a shooter's quality, and Mountains anyone's armour") {
  Campaign army(R"("woodland":1,"mountains":1)");
  army.group("Pikes", "heavy-foot");
  army.group("Bows", "medium-foot", 6, 4, 6, true);
  CHECK(army.assign("Pikes", "woodland") == has("bad-choice group"));
  army.assign("Bows", "woodland");
  army.assign("Pikes", "mountains");
  CHECK(army.panel() == has("Bows: medium foot, 6 bases (Woodland: quality up one notch)."));
  CHECK(army.panel() == has("Pikes: heavy foot, 4 bases (Mountains: armour up one level)."));
}

TEST_CASE("territory: a Developed territory gives a base or a Legendary unit, not both") {
  Campaign army(R"("developed":2)");
  army.group("A", "mob");
  CHECK(army.attempt(Seat::player1, "legendary", R"({"units":1})") == has("too-early"));
  army.umpire("legendary-rules");
  CHECK(army.attempt(Seat::player1, "legendary", R"({"units":3})") == has("bad-choice units"));
  CHECK(army.player("legendary", R"({"units":2})", "legendary") == "2");
  CHECK(army.assign("A", "developed") == has("bad-choice territory"));
  army.umpire("legendary-rules");
  CHECK(army.attempt(Seat::player1, "check") == has("not in use"));
  CHECK(army.player("legendary", R"({"units":0})", "legal") == "true");
}

TEST_CASE("territory: Hilly gives nothing until it is defined") {
  Campaign army(R"("hilly":2)");
  army.group("A", "medium-foot");
  army.group("B", "cavalry");
  CHECK(army.assign("A", "hilly") == has("bad-choice territory"));
  CHECK(army.attempt(Seat::umpire, "hilly", R"({"gives":"points"})") == has("bad-choice points"));
  army.umpire("hilly", R"({"gives":"points","points":10,"stacks":true})");
  CHECK(army.player("check", "{}", "points") == "820");
  army.umpire("hilly", R"({"gives":"base","types":["medium-foot"]})");
  CHECK(army.assign("B", "hilly") == has("bad-choice group"));
  CHECK(army.assign("A", "hilly") == has(R"("bases":5)"));
  army.umpire("hilly", R"({"gives":"nothing"})");
  CHECK(army.attempt(Seat::player1, "check") == has("more Hilly benefits"));
}

TEST_CASE("territory: no benefit takes a group past its maximum") {
  Campaign army(R"("steppes":1)");
  army.group("Full", "cavalry", 6);
  CHECK(army.assign("Full", "steppes") == has("would have 7 bases, and its maximum is 6"));
  army.group("Full", "cavalry", 5);
  army.assign("Full", "steppes");
  CHECK(
      army.attempt(Seat::player1, "group", R"({"name":"Full","type":"cavalry","bases":6,"min":4,"max":6})") ==
      has("bad-choice bases"));
}

TEST_CASE("territory: cavalry cannot have both Steppes and Mountains") {
  Campaign army(R"("steppes":1,"mountains":1)");
  army.group("Horse", "cavalry");
  army.assign("Horse", "steppes");
  CHECK(army.assign("Horse", "mountains") == has("A group takes one benefit"));
  army.player("unassign", R"({"group":"horse"})");
  CHECK(army.assign("Horse", "mountains") == has(R"("bases":4,"gains":"armour")"));
}

TEST_CASE("territory: one base of elephants is legal once Tropical makes it two") {
  Campaign army(R"("tropical":1)");
  army.group("Elephants", "elephants", 1, 2, 2);
  CHECK(army.attempt(Seat::player1, "check") == has("Elephants has 1 base, and its minimum is 2"));
  army.assign("Elephants", "tropical");
  CHECK(army.player("check", "{}", "groups") == has(R"("bases":2)"));
  CHECK(army.player("remove", R"({"group":"Elephants"})", "groups") == "[]");
}

TEST_CASE("territory: benefits are settled before the game") {
  Campaign army(R"("desert":1)");
  army.group("A", "camelry");
  army.next_turn();
  army.next_turn();
  CHECK(army.assign("A", "desert") == has("too-late"));
  CHECK(army.offered(Seat::player1) == "check");
}

TEST_CASE("territory: an army is its owner's secret until he shows it") {
  Campaign army(R"("desert":1)");
  army.group("Camels", "camelry");
  army.assign("Camels", "desert");
  army.player("check");
  for (const Seat seat : {Seat::player2, Seat::spectator})
    CHECK(army.seen_by(seat) == Rig("territory").seen_by(seat));
  CHECK(army.panel(Seat::umpire) == has("Camels"));
  army.player("check", R"({"show":true})");
  CHECK(army.log() == has("Camels: camelry, 5 bases"));
}

}  // namespace
}  // namespace tessera::aids
