// All that is public about a game. Code that is given only a Table cannot depend on a secret.
#pragma once

#include <map>
#include <optional>
#include <string>
#include <vector>

#include "protocol/commands.hpp"
#include "protocol/dice.hpp"
#include "server/rules/rulebook.hpp"

namespace tessera::rules {

inline constexpr int cup_count = 2;

// A scenario's chit, as everyone is told of it.
struct FixedChit {
  Army army{};
  std::optional<std::string> category;
  bool face_fixed = false;
};
BOOST_DESCRIBE_STRUCT(FixedChit, (), (army, category, face_fixed))

enum class FixedWeather : std::uint8_t { none, rolled, fixed };
constexpr auto names_of(FixedWeather /*tag*/) { return name_list("none", "rolled", "fixed"); }

struct PublicScenario {
  std::vector<FixedChit> effects;
  FixedWeather weather = FixedWeather::none;
};
BOOST_DESCRIBE_STRUCT(PublicScenario, (), (effects, weather))

struct Commitments {
  std::string dice;
  std::vector<std::string> cups;
  std::vector<std::optional<std::string>> faces;
  std::optional<std::string> weather;
};
BOOST_DESCRIBE_STRUCT(Commitments, (), (dice, cups, faces, weather))

struct Setup {
  std::string game;
  std::string rulebook;  // Its digest.
  std::string size;
  bool umpire = true;
  std::vector<std::string> aids;
  std::optional<PublicScenario> scenario;
  std::optional<int> opening_bid;
  std::optional<int> bid_step;
  Commitments commitments;
};
BOOST_DESCRIBE_STRUCT(Setup, (),
                      (game, rulebook, size, umpire, aids, scenario, opening_bid, bid_step, commitments))

enum class Tenure : std::uint8_t { open, taken, closed, none };
constexpr auto names_of(Tenure /*tag*/) { return name_list("open", "taken", "closed", "none"); }

struct Sitter {
  Tenure tenure = Tenure::open;
  std::string name;
  std::string entropy;
  bool ready = false;
  bool skip = false;
  int issue = 0;  // How often the seat has been reissued.
};

struct Force {
  std::vector<General> generals;  // Exactly one is the chief.
  int unit_count = 0;
  int break_point = 0;  // Before effects.
};
BOOST_DESCRIBE_STRUCT(Force, (), (generals, unit_count, break_point))

// One follow-up that has been made.
struct Step {
  Seat seat{};
  std::string step;
  Choices choices;
  Stop at;
  std::vector<int> dice;
};

// An effect as it was settled when played. Its numbers do not move afterwards.
struct Play {
  std::string effect;
  int face = 0;
  Stop at;
  Choices choices;
  std::string wording;
  std::map<std::string, int> numbers;
  std::vector<std::string> picks;  // The units or generals that it marks.
  std::vector<int> pick_numbers;   // For random units: their places in the army, from 1.
  std::optional<int> report;       // The one that it answered, or made.
  Sighting sighting;               // What that report says.
};
BOOST_DESCRIBE_STRUCT(Play, (),
                      (effect, face, at, choices, wording, numbers, picks, pick_numbers, report, sighting))

// It has no face until one is played or shown.
struct Chit {
  int cup = 0;  // From 0; also its place among the chits.
  std::string category;
  Army army{};
  bool drawn = false;
  std::optional<int> shown;
  std::optional<Play> play;
  bool cancelled = false;
  std::vector<Step> steps;

  bool held() const { return drawn && !play; }
  bool counts() const { return play && !cancelled; }
};

struct Skies {
  std::optional<int> result;
  std::map<int, int> fog;  // The 2d6 total of each turn.
  std::optional<int> wind;
  std::vector<Step> steps;
};

struct Report {
  int id = 0;
  Happening event{};
  Army army{};
  Sighting sighting;
  Each<Army, bool> passed;
  Each<Army, std::optional<int>> answered_by;  // A cup.
};

struct Claim {
  Seat seat{};
  bool disputed = false;
};

struct Counter {
  Army winner{};
  bool by_coin = false;
};

// A correction that waits for the other player to send the same.
struct Proposal {
  std::string command;
  std::string subject;  // What must match: the seat, chit or verdict.
  std::string text;     // "move the clock back"
  std::optional<std::string> reason;
};
BOOST_DESCRIBE_STRUCT(Proposal, (), (command, subject, text, reason))

enum class Ending : std::uint8_t { agreed, umpire, resigned };
constexpr auto names_of(Ending /*tag*/) { return name_list("agreed", "umpire", "resigned"); }

struct Table {
  const Rulebook* book = nullptr;
  Setup setup;
  Each<Seat, Sitter> seats;

  Stop at;
  int furthest_turn = 0;
  int rolls = 0;  // Throws labelled roll:N so far.

  bool stage4_done = false;
  std::vector<Chit> chits;
  std::optional<Skies> weather;

  std::optional<std::pair<Seat, int>> bid;
  std::optional<Seat> roman;
  Each<Army, std::optional<Force>> forces;
  Each<Army, bool> restated;
  std::optional<cmd::Battlefield> battlefield;

  int reports_made = 0;
  std::vector<Report> reports;  // Those made at this stop that someone could answer.
  bool may_claim = false;       // A chit was played at this stop, and no claim on it has failed.
  std::optional<Claim> claim;
  std::optional<Counter> counter;
  Each<Seat, std::optional<Proposal>> proposals;
  std::optional<std::pair<Ending, Seat>> ending;

  bool ended() const { return at.phase == Phase::ended; }
  bool has_umpire() const { return seats[Seat::umpire].tenure == Tenure::taken; }

  std::optional<Army> army_of(Seat seat) const {
    if (!roman || !is_player(seat)) return std::nullopt;
    return seat == *roman ? Army::roman : Army::enemy;
  }
  // These three throw if it is too early to ask.
  Seat seat_of(Army army) const { return army == Army::roman ? roman.value() : opponent(roman.value()); }
  const Force& force(Army army) const { return forces[army].value(); }
  const Chit& chit(int cup) const { return chits.at(static_cast<std::size_t>(cup)); }

  const Chit* find_chit(std::string_view category) const {
    for (const Chit& each : chits) {
      if (each.category == category) return &each;
    }
    return nullptr;
  }
};

}  // namespace tessera::rules
