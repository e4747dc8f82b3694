// All that is public about a game. Code that is given only a Table cannot depend on a secret.
#pragma once

#include <map>
#include <memory>
#include <optional>
#include <string>
#include <vector>

#include "protocol/commands.hpp"
#include "protocol/dice.hpp"
#include "server/rules/rulebook.hpp"

namespace tessera::rules {

inline constexpr int cup_count = 2;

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
  std::optional<std::string> name;
  std::optional<Seat> roman;  // If the sides are fixed.
};
TESSERA_FIELDS(Setup, (),
               (game, rulebook, size, umpire, aids, scenario, opening_bid, bid_step, commitments, name,
                roman))

struct Sitter {
  Tenure tenure = Tenure::open;
  std::string name;
  std::string entropy;
  bool ready = false;
  bool skip = false;
  std::optional<Stop> until;  // He is ready at each stop before it, whatever `ready` says.
  bool accepts_umpire = false;
  int issue = 0;  // How often the seat has had a new link or key.
};

// The latest follow-up of its kind.
struct Step {
  Seat seat{};
  std::string step;
  Choices choices;
  Stop at;
  std::vector<int> dice;
  int nth = 1;  // Of its kind in that turn.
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
  // The places of those who had rolled their CP, so that it starts a turn later for them.
  std::optional<std::vector<int>> late_generals;
};
TESSERA_FIELDS(Play, (),
               (effect, face, at, choices, wording, numbers, picks, pick_numbers, report, sighting,
                late_generals))

// A play that threw dice, as it first fell. It outlives a void.
struct FirstTry {
  Play play;
  int opposing_units = 0;
};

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
  std::map<std::string, FirstTry> first_tries;  // By effect.
  // The ordinary rolls that its follow-ups made, in the last turn that had any. They too outlive a void.
  int rolls_turn = 0;
  std::vector<std::vector<int>> rolls;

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
  Each<Army, General> chiefs;  // As they were listed then.
};

// What a proposed `set-deck` or `return-cards` asks for.
struct CardRuling {
  std::string deck;
  CardMix mix;
  std::optional<Seat> seat;
  Texts cards;
};
TESSERA_FIELDS(CardRuling, (), (deck, mix, seat, cards))

// A correction that waits for the other player to send the same.
struct Proposal {
  std::string command;
  std::string subject;  // What must match: the seat, chit or verdict.
  std::string text;     // "move the clock back"
  std::optional<std::string> reason;
  std::optional<Roster> roster;
  std::optional<CardRuling> cards;
};
TESSERA_FIELDS(Proposal, (), (command, subject, text, reason, roster, cards))

// A node's chain of one-use secrets, as far as the log knows it.
struct Chain {
  std::string head;
  Each<Seat, std::string> answers;
  int used = 0;
};

struct Table {
  const Rulebook* book = nullptr;
  Setup setup;
  Each<Seat, Sitter> seats;

  Stop at;
  int furthest_turn = 0;
  int rolls = 0;              // Throws labelled roll:N so far.
  std::vector<Chain> chains;  // The latest few.

  bool stage4_done = false;
  std::vector<Chit> chits;
  std::optional<Skies> weather;

  std::optional<std::pair<Seat, int>> bid;
  std::optional<Seat> roman;
  Each<Army, std::optional<Force>> forces;
  Each<Army, bool> restated;
  Each<Army, std::map<int, int>> cp_turns;  // By a general's place, the last turn in which he rolled CP.
  std::optional<Battlefield> battlefield;

  int notes_sealed = 0;
  int reports_made = 0;
  std::vector<Report> reports;  // Those made at this stop that someone could answer.
  bool may_claim = false;       // A chit was played at this stop, and no claim on it has failed.
  std::optional<Claim> claim;
  std::optional<Verdict> verdict;  // On the two effects that stand played.
  std::optional<Counter> counter;
  Each<Seat, std::shared_ptr<const Proposal>> proposals;  // Shared, since drafts copy the table.
  std::map<std::string, Each<Seat, int>> tallies;         // The sum of the changes to each.
  std::optional<std::pair<Ending, Seat>> ending;
  std::optional<GameResult> result;

  bool ended() const { return at.phase == Phase::ended; }
  bool has_umpire() const {
    return seats[Seat::umpire].tenure == Tenure::taken && seats[Seat::player1].accepts_umpire &&
           seats[Seat::player2].accepts_umpire;
  }

  // An umpire is a spectator until both players have accepted him.
  Seat standing_of(Seat seat) const { return seat == Seat::umpire && !has_umpire() ? Seat::spectator : seat; }
  bool asks_to_accept(Seat player) const {
    return seats[Seat::umpire].tenure == Tenure::taken && !seats[player].accepts_umpire;
  }

  std::optional<Army> army_of(Seat seat) const {
    if (!roman || !is_player(seat)) return std::nullopt;
    return seat == *roman ? Army::roman : Army::enemy;
  }
  // These three throw if it is too early to ask.
  Seat seat_of(Army army) const { return army == Army::roman ? roman.value() : opponent(roman.value()); }
  const Force& force(Army army) const { return forces[army].value(); }
  const Chit& chit(int cup) const { return chits.at(static_cast<std::size_t>(cup)); }

  const Chain* find_chain(std::string_view head) const {
    for (const Chain& each : chains) {
      if (each.head == head) return &each;
    }
    return nullptr;
  }

  const Chit* find_chit(std::string_view category) const {
    for (const Chit& each : chits) {
      if (each.category == category) return &each;
    }
    return nullptr;
  }

  // For `apply`.
  Chit& chit(int cup) { return chits.at(static_cast<std::size_t>(cup)); }

  void clear_ready() {
    for (const Seat player : players) seats[player].ready = false;
  }

  // For what a player would want to see before the clock moves. It is no news to whoever did it.
  void interrupt(std::optional<Seat> doer = {}) {
    clear_ready();
    for (const Seat player : players) {
      if (player != doer) seats[player].until.reset();
    }
  }

  void drop_proposals(std::string_view command) {
    for (auto& proposal : proposals.values) {
      if (proposal && proposal->command == command) proposal.reset();
    }
  }

  void count_rolls(const std::vector<Throw>& throws) {
    for (const Throw& thrown : throws) {
      if (thrown.label == roll_label(rolls + 1)) ++rolls;
    }
  }
};

}  // namespace tessera::rules
