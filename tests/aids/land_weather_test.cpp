// The weather systems for games on land, rule by rule.
#include <fmt/core.h>

#include "tests/aids/rig.hpp"

namespace tessera::aids {
namespace {

std::string weather(const std::string& name) { return R"({"weather":")" + name + "\"}"; }

TEST_CASE("bitter cold: a blizzard grounds aircraft, shortens fire and costs each command a die and a unit") {
  Rig rig("bitter-cold");
  rig.umpire("set", weather("blizzard"));
  for (int turn = 1; turn <= 2; ++turn) {
    const std::string before = rig.log();
    rig.next_turn();
    CHECK(rig.log() ==
          before + "In the blizzard every command loses one operations die and one suppressed unit.\n");
  }
  CHECK(rig.panel() == has("No air operations. Ranged fire reaches 4 inches at most."));
  CHECK(rig.player("airstrike", R"({"fp":6})", "cancelled") == "true");
}

TEST_CASE("bitter cold: deadly cold takes a d6 from each Chinese command and one from the UN, once a turn") {
  Rig rig("bitter-cold");
  rig.next_turn();
  CHECK(rig.attempt(Seat::umpire, "set", weather("deadly-cold")) == has("too-early"));
  rig.umpire("commands", R"({"chinese":["79th","89th"]})");
  rig.dice(6, {2, 6, 3}).umpire("set", weather("deadly-cold"));
  CHECK(rig.last_note() == has("79th 2, 89th 6, the UN as a whole 3."));
  CHECK(rig.umpire("set", weather("deadly-cold"), "next_turn") == "true");
  rig.dice(6, {1, 1, 5}).next_turn();
  CHECK(rig.panel() == has("79th 1, 89th 1, the UN as a whole 5."));
  rig.umpire("set", weather("clear"));
  rig.next_turn();
  CHECK(lacks(rig.panel(), "deadly"));
}

TEST_CASE("bitter cold: heavy cloud takes the table's figure from an airstrike") {
  Rig rig("bitter-cold");
  rig.umpire("set", weather("heavy-cloud"));
  CHECK(rig.attempt(Seat::player1, "airstrike", R"({"fp":6})") == has("too-early"));
  rig.umpire("cloud", R"({"reduction":2})");
  CHECK(rig.player("airstrike", R"({"fp":6})", "fp") == "4");
  CHECK(rig.player("airstrike", R"({"fp":1})", "fp") == "0");
  rig.umpire("set", weather("clear"));
  CHECK(rig.player("airstrike", R"({"fp":6})", "fp") == "6");
}

struct Cards : Rig {
  Cards() : Rig("card-weather") { dice(52, {1}).dice(51, {51}).next_turn(); }
};

TEST_CASE("card weather: two cards give the starting weather, as the table reads them") {
  Cards rig;
  CHECK(rig.panel() == has("Needed: what weather the ace of clubs and the king of spades give."));
  CHECK(rig.attempt(Seat::player1, "shoot", R"({"weapon":"other"})") == has("too-early"));
  rig.umpire("meanings", R"({"meanings":"two black cards are a storm"})");
  rig.umpire("read", R"({"weather":"storm","wet":true})");
  rig.next_turn();
  CHECK(rig.panel() == has("Weather: storm (rain or snow is falling)"));
  CHECK(rig.panel() == has("two black cards are a storm"));
}

TEST_CASE("card weather: one player chooses the wind, and a card turns it") {
  Cards rig;
  CHECK(rig.attempt(Seat::umpire, "turn-wind", R"({"eighths":1})") == has("too-early"));
  rig.dice(50, {1}).player("wind", R"({"from":"north"})");
  CHECK(rig.last_note() == has("2 of clubs"));
  CHECK(rig.attempt(Seat::player2, "wind", R"({"from":"south"})") == has("too-late"));
  CHECK(rig.umpire("turn-wind", R"({"eighths":2})", "from") == "\"east\"");
  CHECK(rig.umpire("turn-wind", R"({"eighths":-1})", "from") == "\"north-west\"");

  Rig early("card-weather");
  early.player("wind", R"({"from":"west"})");
  early.dice(52, {14}).dice(51, {14}).dice(50, {14}).next_turn();
  CHECK(early.log() ==
        has("ace of diamonds and the 2 of diamonds.\nThe card that turns the wind is the 3 of diamonds."));
}

TEST_CASE("card weather: snow from December to March, else rain") {
  Cards rig;
  const auto falls = [&](const std::string& month) {
    return rig.umpire("month", R"({"month":")" + month + "\"}", "precipitation");
  };
  for (const char* month : {"december", "january", "february", "march"}) CHECK(falls(month) == "\"snow\"");
  for (const char* month : {"april", "may", "june", "july", "august", "september", "october", "november"})
    CHECK(falls(month) == "\"rain\"");
}

TEST_CASE("card weather: rain or snow stops gunpowder, and costs 2 intensity into the wind") {
  Cards rig;
  rig.umpire("read", R"({"weather":"wet","wet":true})");
  for (const std::string gun : {"bombard", "field-gonne", "organ-gonne", "handgonne"}) {
    CHECK(rig.player("shoot", R"({"weapon":")" + gun + "\"}", "may_fire") == "false");
  }
  CHECK(rig.player("shoot", R"({"weapon":"other","into_wind":true})", "intensity") == "-2");
  CHECK(rig.player("shoot", R"({"weapon":"other"})", "intensity") == "0");
  rig.umpire("read", weather("fine"));
  CHECK(rig.attempt(Seat::player1, "shoot", R"({"weapon":"bombard","into_wind":true})") ==
        R"({"intensity":0,"may_fire":true})");
}

// Gaul, in a winter whose one foul weather has come.
struct Gaul : Rig {
  explicit Gaul(const std::string& foul) : Rig("campaign-seasons") {
    umpire("region", R"({"name":"Cold","winter":[")" + foul + "\"]}");
    umpire("country", R"({"name":"Gaul","region":"Cold"})");
    umpire("season", R"({"season":"winter"})");
    dice(10, {1}).next_turn();
  }

  std::string march(const std::string& more, const char* key) {
    return player("march", R"({"country":"Gaul","weeks":2)" + more + '}', key);
  }
};

TEST_CASE("campaign seasons: each foul weather of a country's region and season has one chance in ten") {
  Rig rig("campaign-seasons");
  rig.next_turn();
  CHECK(rig.attempt(Seat::player1, "roll") == has("too-early"));
  rig.umpire("region", R"({"name":"Cold","winter":["fog","snow"],"spring":["rain"]})");
  rig.umpire("region", R"({"name":"Dry","summer":["heat"]})");
  rig.umpire("country", R"({"name":"Gaul","region":"Cold"})");
  rig.umpire("country", R"({"name":"Egypt","region":"Dry"})");
  rig.umpire("season", R"({"season":"winter"})");
  rig.dice(10, {2, 1}).player("roll");
  CHECK(rig.panel() == has("Gaul (Cold): snow.\nEgypt (Dry): fair.\nSnow adds a week"));
  CHECK(rig.attempt(Seat::player1, "roll") == has("too-late"));
  rig.umpire("season", R"({"season":"summer"})");
  for (int face = 1; face <= 10; ++face) {
    rig.dice(10, {face}).next_turn();
    CHECK(rig.panel() == has(face == 1 ? "Gaul (Cold): fair.\nEgypt (Dry): heat." : "Egypt (Dry): fair."));
  }
}

TEST_CASE("campaign seasons: rain adds a week across country, and 1 to the river die") {
  Gaul rain("rain");
  CHECK(rain.march(R"(,"cross_country":true)", "weeks") == "3");
  CHECK(rain.march("", "weeks") == "2");
  CHECK(rain.dice(6, {4}).player("river", R"({"country":"Gaul"})", "total") == "5");
  CHECK(Gaul("heat").dice(6, {4}).player("river", R"({"country":"Gaul"})", "total") == "4");
}

TEST_CASE("campaign seasons: fog halves a sea move, and halts a march two times in ten") {
  Gaul fog("fog");
  CHECK(fog.player("sail", R"({"country":"Gaul","distance":5,"fleets":1})", "distance") == "2.5");
  for (int face = 1; face <= 10; ++face) {
    fog.dice(10, {face});
    CHECK(fog.march("", "halted") == (face <= 2 ? "true" : "false"));
  }
}

TEST_CASE("campaign seasons: a gale beaches fleets, and wrecks one in ten, or two if mounted") {
  Gaul gale("gale");
  gale.dice(10, {1, 2}).dice(10, {2, 1, 1, 10}).dice(10, {1, 2, 3, 2});
  CHECK(gale.attempt(Seat::player1, "sail",
                     R"({"country":"Gaul","distance":5,"fleets":2,"elements":4,"mounted":4})") ==
        R"({"ashore":true,"distance":0,"lost":{"elements":2,"fleets":1,"mounted":3}})");
  CHECK(gale.last_note() == has("nearest beach"));
}

TEST_CASE("campaign seasons: heat and snow add a week, and snow closes passes") {
  CHECK(Gaul("heat").march("", "weeks") == "3");
  CHECK(Gaul("snow").march("", "weeks") == "3");
  CHECK(Gaul("snow").march(R"(,"pass":true)", "closed") == "true");
  CHECK(Gaul("heat").march(R"(,"pass":true)", "closed") == "false");
}

TEST_CASE("rain delay: a 0, and then a 0 or 1") {
  Rig rig("rain-delay");
  CHECK(rig.panel() == has("Needed: how long"));
  rig.umpire("delay", R"({"length":"half a day"})");
  for (int face = 1; face <= 9; ++face) {
    rig.dice(10, {face}).next_turn();
    CHECK(rig.last_note() == has("No heavy rain"));
  }
  for (int face = 1; face <= 10; ++face) {
    rig.dice(10, {10, face}).next_turn();
    CHECK(rig.panel() ==
          has(face == 1 || face == 10 ? "Heavy rain delays movement by half a day." : "No heavy rain"));
  }
}

TEST_CASE("sighting: each weather's dice are rolled as each turn starts") {
  struct Case {
    const char* weather;
    int count;
    int sides;
  };
  for (const Case& one : {Case{"light-rain", 3, 6},
                          {"haze", 2, 8},
                          {"light-fog", 2, 8},
                          {"heavy-rain", 2, 6},
                          {"light-snow", 2, 6},
                          {"heavy-snow", 1, 6},
                          {"fog", 1, 6},
                          {"sandstorm", 1, 6}}) {
    Rig rig("sighting");
    rig.umpire("set", weather(one.weather));
    for (const int face : {2, 5}) {
      rig.dice(one.sides, std::vector(static_cast<std::size_t>(one.count), face)).next_turn();
      CHECK(rig.panel() == has(fmt::format("sighting is {}\" at most", face * one.count).c_str()));
      CHECK_FALSE(rig.dice_left());
    }
  }
}

TEST_CASE("sighting: haze may cut by a percentage, and no change rolls a turn again") {
  Rig rig("sighting");
  rig.next_turn();
  CHECK(rig.attempt(Seat::umpire, "set", R"({"weather":"fog","by_percent":true})") ==
        has("bad-choice by_percent"));
  CHECK(rig.dice(20, {17}).umpire("set", R"({"weather":"haze","by_percent":true})", "percent") == "17");
  CHECK(rig.umpire("set", weather("clear"), "next_turn") == "true");
  CHECK(rig.panel() == has("cut by 17%"));
  rig.next_turn();
  CHECK(rig.panel() == "Clear: sighting is as usual.");
}

TEST_CASE("sighting: snow, cold and heat") {
  Rig rig("sighting");
  CHECK(rig.umpire("ground", R"({"snow":"lying"})", "effects") == R"(["Snow makes clear terrain Rough 1."])");
  CHECK(rig.umpire("ground", R"({"snow":"deep"})", "effects") ==
        R"(["Snow makes clear terrain Rough 1.","Deep snow doubles MP costs."])");
  rig.umpire("ground", R"({"temperature":"extreme-cold"})");
  CHECK(rig.panel() == has("frozen, and counts as Rough 1.\nIn extreme cold, dismounted personnel add 2"));
  CHECK(rig.umpire("ground", R"({"temperature":"extreme-heat"})", "effects") ==
        R"(["In extreme heat, dismounted personnel add 2 to their movement rolls."])");
  rig.umpire("set", weather("light-snow"));
  CHECK(rig.panel() == has("Snow makes clear terrain Rough 1."));
}

}  // namespace
}  // namespace tessera::aids
