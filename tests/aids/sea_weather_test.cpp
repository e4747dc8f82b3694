// The weather systems for games at sea, rule by rule.
#include "tests/aids/rig.hpp"

namespace tessera::aids {
namespace {

std::string periods(int second) {
  return R"({"periods":[{"weather":2,"barometer":"falling"},{"barometer":"rising","weather":)" +
         std::to_string(second) + "}]}";
}

struct Fleet : Rig {
  explicit Fleet(int second = 8) : Rig("naval-umpire") {
    umpire("scale", R"({"dirty":5,"very_bad":8,"turns":2})");
    umpire("schedule", periods(second));
    next_turn();
  }
};

TEST_CASE("naval umpire: six-hour periods come with the clock, on a scale of 0 to 9 with a barometer") {
  Fleet rig;
  CHECK(rig.attempt(Seat::umpire, "schedule", periods(10)) == has("bad-choice periods"));
  rig.next_turn();
  CHECK(rig.panel() == has("Six-hour period 1: weather 2, barometer falling."));
  rig.next_turn();
  CHECK(rig.last_note() == "Six-hour period 2: weather 8, barometer rising (very bad).");
  CHECK(rig.attempt(Seat::umpire, "next-period") == has("too-early"));
  CHECK(rig.umpire("announce", R"({"weather":0,"barometer":"steady"})", "period") == "3");
}

TEST_CASE("naval umpire: with no length for a period, the umpire brings each one") {
  Rig rig("naval-umpire");
  rig.umpire("schedule", periods(6));
  for (int turn = 0; turn < 5; ++turn) rig.next_turn();
  CHECK(rig.panel() == has("period 1"));
  CHECK(rig.umpire("next-period", "{}", "weather") == "6");
}

TEST_CASE("naval umpire: twin games differ for the players only once the period comes") {
  Fleet one(3);
  Fleet twin(9);
  twin.umpire("schedule",
              R"({"periods":[{"weather":9,"barometer":"steady"},{"weather":1,"barometer":"steady"}]})");
  one.next_turn();
  twin.next_turn();
  for (const Seat seat : {Seat::player1, Seat::player2, Seat::spectator}) {
    CHECK(one.seen_by(seat) == twin.seen_by(seat));
    CHECK(one.attempt(seat, "next-period") == Rig("naval-umpire").attempt(seat, "next-period"));
  }
  CHECK(twin.panel(Seat::umpire) == has("still to come: weather 9"));
  one.next_turn();
  twin.next_turn();
  CHECK(one.panel() != twin.panel());
}

TEST_CASE("naval umpire: low freeboard loses 3 knots in a head sea, and a tide gives or takes 3") {
  Fleet rig;
  const auto speed = [&](const std::string& more) {
    return rig.player("ship", R"({"speed":12,)" + more + '}', "speed");
  };
  CHECK(speed(R"("low_freeboard":true,"head_sea":true)") == "9");
  CHECK(speed(R"("low_freeboard":true)") == "12");
  CHECK(speed(R"("head_sea":true)") == "12");
  CHECK(speed(R"("tide":"with")") == "15");
  CHECK(speed(R"("tide":"against","low_freeboard":true,"head_sea":true)") == "6");
}

TEST_CASE("naval umpire: dirty weather silences main-deck guns that face a head sea") {
  const char* head_sea = R"({"speed":12,"head_sea":true})";
  CHECK(Rig("naval-umpire").player("ship", head_sea, "main_deck_guns") == "null");
  Fleet rig(5);
  CHECK(rig.player("ship", head_sea, "main_deck_guns") == "true");
  rig.umpire("next-period");
  CHECK(rig.player("ship", head_sea, "main_deck_guns") == "false");
  CHECK(rig.player("ship", R"({"speed":12})", "main_deck_guns") == "true");
}

TEST_CASE("naval umpire: a rolling ship uses a target 1,000 to 2,000 yards farther") {
  Fleet rig;
  const char* rolling = R"({"speed":12,"rolling":true})";
  CHECK(rig.player("ship", rolling, "farther") == R"({"least":1000,"most":2000})");
  CHECK(rig.attempt(Seat::umpire, "scale", R"({"dirty":5,"very_bad":8,"yards":2001})") ==
        has("bad-choice yards"));
  rig.umpire("scale", R"({"dirty":5,"very_bad":8,"yards":1500})");
  CHECK(rig.player("ship", rolling, "farther") == R"({"least":1500,"most":1500})");
}

TEST_CASE("naval umpire: in very bad weather the umpire may order eyes shut") {
  Fleet rig;
  CHECK(rig.attempt(Seat::umpire, "eyes-shut") == has("too-early"));
  rig.umpire("next-period");
  CHECK(lacks(rig.panel(), "eyes shut"));
  rig.umpire("eyes-shut");
  CHECK(rig.panel() == has("eyes shut"));
  rig.umpire("announce", R"({"weather":7,"barometer":"rising"})");
  CHECK(lacks(rig.panel(), "eyes shut"));
}

TEST_CASE("sea state: calm +3, high -3, haze -2") {
  Rig rig("sea-state");
  CHECK(rig.attempt(Seat::player1, "fire") == has("too-early"));
  CHECK(rig.umpire("set", R"({"sea":"calm"})", "modifier") == "3");
  CHECK(rig.umpire("set", R"({"sea":"high"})", "modifier") == "-3");
  CHECK(rig.umpire("set", R"({"sea":"moderate","haze":true})", "modifier") == "-2");
  CHECK(rig.umpire("set", R"({"sea":"high","haze":true})", "modifier") == "-5");
}

TEST_CASE("sea state: guns downwind of a stack hit take the haze penalty for the rest of the game") {
  Rig rig("sea-state");
  const char* aft = R"({"gun":"Iowa aft turret"})";
  rig.player("stack-hit", R"({"ship":"Iowa","guns":["aft turret"]})");
  rig.next_turn();
  rig.next_turn();
  rig.umpire("set", R"({"sea":"calm"})");
  CHECK(rig.player("fire", aft, "modifier") == "1");
  CHECK(rig.player("fire", "{}", "modifier") == "3");
  rig.umpire("set", R"({"sea":"calm","haze":true})");
  CHECK(rig.player("fire", aft, "modifier") == "1");
  rig.umpire("unmark", aft);
  CHECK(lacks(rig.panel(), "Iowa"));
}

Rig wind(int face, const std::vector<int>& direction = {}) {
  Rig rig("sailing-wind");
  rig.dice(6, {face}).dice(4, direction).next_turn();
  return rig;
}

TEST_CASE("sailing wind: the starting roll") {
  CHECK(wind(1).panel() == has("fresh, from the north."));
  CHECK(wind(2).panel() == has("fresh, from the east."));
  CHECK(wind(3).panel() == has("fresh, from the south."));
  CHECK(wind(4).panel() == has("fresh, from the west."));
  CHECK(wind(5, {2}).panel() == has("light, from the east."));
  CHECK(wind(6, {4}).panel() == has("strong, from the west."));
}

TEST_CASE("sailing wind: after firing starts, 11 or 12 at a turn's end changes it, once a game") {
  const std::vector<const char*> changes{"light, from the north",
                                         "light, from the north",
                                         "light, from the north",
                                         "fresh, from one point clockwise of north",
                                         "fresh, from one point anticlockwise of north",
                                         "strong, from the north"};
  int face = 0;
  for (const char* change : changes) {
    Rig rig = wind(1);
    rig.next_turn();
    rig.player("firing");
    rig.dice(6, {5, 5}).next_turn();
    CHECK(rig.last_note() == has("It holds"));
    ++face;
    rig.dice(6, {6, 5 + face % 2, face}).next_turn();
    rig.next_turn();
    CHECK(rig.panel() == has(change));
    CHECK(lacks(rig.panel(), "No fighting"));
  }
}

TEST_CASE("sailing wind: no fighting above strong") {
  Rig rig = wind(6, {1});
  rig.player("firing");
  CHECK(rig.attempt(Seat::player2, "firing") == has("too-late"));
  rig.dice(6, {6, 6, 6}).next_turn();
  CHECK(rig.panel() == has("No fighting is possible."));
}

}  // namespace
}  // namespace tessera::aids
