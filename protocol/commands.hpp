// What a seat can ask of its game. A member's name is its name on the wire; an optional may be left out.
#pragma once

#include <boost/describe/class.hpp>
#include <map>
#include <optional>
#include <string>
#include <variant>
#include <vector>

#include "protocol/army.hpp"
#include "protocol/json.hpp"
#include "protocol/seat.hpp"

namespace tessera {

// An effect's choices by name: single answers, and lists. Numbers and booleans are held as text.
struct Choices {
  std::map<std::string, std::string> one;
  std::map<std::string, std::vector<std::string>> many;

  // Empty if it was not given.
  std::string text(const std::string& name) const { return one.contains(name) ? one.at(name) : ""; }
};

enum class Happening : std::uint8_t { ambush_revealed, flank_march_declared, unit_broken, kab_result, order };
constexpr auto names_of(Happening /*tag*/) {
  return name_list("ambush-revealed", "flank-march-declared", "unit-broken", "kab-result", "order");
}

enum class Flank : std::uint8_t { left, right };
constexpr auto names_of(Flank /*tag*/) { return name_list("left", "right"); }

// What a report says of the troops that it is about.
struct Sighting {
  std::optional<std::string> unit;
  std::optional<Flank> flank;
  std::optional<std::string> order;
  std::optional<bool> with_general;
  std::optional<bool> sug;
};
BOOST_DESCRIBE_STRUCT(Sighting, (), (unit, flank, order, with_general, sug))

struct Plan {
  std::optional<std::string> hidden_unit;
  std::optional<std::vector<std::string>> off_table_generals;
  std::optional<std::vector<std::string>> items;
};
BOOST_DESCRIBE_STRUCT(Plan, (), (hidden_unit, off_table_generals, items))

// Gives a struct its name on the wire or in the journal, and lists the members that go there.
#define TESSERA_TAGGED(Type, tag, bases, members)                  \
  constexpr std::string_view tag_of(const Type*) { return (tag); } \
  BOOST_DESCRIBE_STRUCT(Type, bases, members)

namespace cmd {

struct Ready {
  std::string at;
  std::optional<bool> skip;
  std::optional<std::string> entropy;
};
TESSERA_TAGGED(Ready, "ready", (), (at, skip, entropy))

struct Unready {};
TESSERA_TAGGED(Unready, "unready", (), ())

struct Bid {
  int points = 0;
};
TESSERA_TAGGED(Bid, "bid", (), (points))

struct Concede {};
TESSERA_TAGGED(Concede, "concede", (), ())

struct Assign {
  Seat roman{};
  std::optional<std::string> reason;
};
TESSERA_TAGGED(Assign, "assign", (), (roman, reason))

struct EnterArmy : ArmyList {};
TESSERA_TAGGED(EnterArmy, "army", (ArmyList), ())

struct Restate {
  int break_point = 0;
  std::optional<int> unit_count;
  std::optional<Army> army;
};
TESSERA_TAGGED(Restate, "restate", (), (break_point, unit_count, army))

struct Battlefield {
  std::string territory;
  Army attacker{};
};
TESSERA_TAGGED(Battlefield, "battlefield", (), (territory, attacker))

struct WritePlan : Plan {};
TESSERA_TAGGED(WritePlan, "plan", (Plan), ())

struct Report : Sighting {
  std::string at;
  Happening event{};
  Army army{};
};
TESSERA_TAGGED(Report, "report", (Sighting), (at, event, army))

struct Pass {
  int report = 0;
};
TESSERA_TAGGED(Pass, "pass", (), (report))

struct Play {
  std::string at;
  std::string chit;
  std::string effect;
  std::optional<Choices> choices;
  std::optional<int> report;
};
TESSERA_TAGGED(Play, "play", (), (at, chit, effect, choices, report))

// A report and the play that answers it, both or neither.
struct Answer : Sighting {
  std::string at;
  std::string chit;
  std::string effect;
  std::optional<Choices> choices;
};
TESSERA_TAGGED(Answer, "answer", (Sighting), (at, chit, effect, choices))

struct Seal {
  std::string chit;
  std::string effect;
  std::optional<Choices> choices;
  std::optional<std::string> when;
};
TESSERA_TAGGED(Seal, "seal", (), (chit, effect, choices, when))

struct Unseal {
  std::string chit;
};
TESSERA_TAGGED(Unseal, "unseal", (), (chit))

struct FollowUp {
  std::string about;  // A chit's category, or "weather".
  std::string step;
  std::optional<Choices> choices;
};
TESSERA_TAGGED(FollowUp, "follow-up", (), (about, step, choices))

struct Claim {};
TESSERA_TAGGED(Claim, "claim", (), ())

struct Agree {};
TESSERA_TAGGED(Agree, "agree", (), ())

struct Dispute {};
TESSERA_TAGGED(Dispute, "dispute", (), ())

struct Withdraw {};
TESSERA_TAGGED(Withdraw, "withdraw", (), ())

struct Roll {
  std::string dice;
  std::optional<std::string> purpose;
  std::optional<bool> secret;
};
TESSERA_TAGGED(Roll, "roll", (), (dice, purpose, secret))

struct RollCp {
  std::string general;
};
TESSERA_TAGGED(RollCp, "roll-cp", (), (general))

struct Say {
  std::string text;
  std::optional<Seat> to;
};
TESSERA_TAGGED(Say, "say", (), (text, to))

struct ShowChit {
  std::string chit;
};
TESSERA_TAGGED(ShowChit, "show-chit", (), (chit))

struct ShowItem {
  int item = 0;
};
TESSERA_TAGGED(ShowItem, "show-item", (), (item))

struct ShowRoll {
  int roll = 0;
};
TESSERA_TAGGED(ShowRoll, "show-roll", (), (roll))

struct UseAid {
  std::string aid;
  std::string action;
  std::optional<RawJson> choices;
};
TESSERA_TAGGED(UseAid, "aid", (), (aid, action, choices))

struct Finish {
  std::optional<std::string> reason;
};
TESSERA_TAGGED(Finish, "finish", (), (reason))

struct Resign {};
TESSERA_TAGGED(Resign, "resign", (), ())

struct Advance {
  std::string at;
  std::string reason;
};
TESSERA_TAGGED(Advance, "advance", (), (at, reason))

struct Rewind {
  std::string at;
  std::string reason;
};
TESSERA_TAGGED(Rewind, "rewind", (), (at, reason))

struct Rule {
  bool uphold = false;
  std::string reason;
};
TESSERA_TAGGED(Rule, "rule", (), (uphold, reason))

struct Void {
  std::string chit;
  std::string reason;
};
TESSERA_TAGGED(Void, "void", (), (chit, reason))

struct Reissue {
  Seat seat{};
  std::string reason;
};
TESSERA_TAGGED(Reissue, "reissue", (), (seat, reason))

}  // namespace cmd

using Command =
    std::variant<cmd::Ready, cmd::Unready, cmd::Bid, cmd::Concede, cmd::Assign, cmd::EnterArmy, cmd::Restate,
                 cmd::Battlefield, cmd::WritePlan, cmd::Report, cmd::Pass, cmd::Play, cmd::Answer, cmd::Seal,
                 cmd::Unseal, cmd::FollowUp, cmd::Claim, cmd::Agree, cmd::Dispute, cmd::Withdraw, cmd::Roll,
                 cmd::RollCp, cmd::Say, cmd::ShowChit, cmd::ShowItem, cmd::ShowRoll, cmd::UseAid, cmd::Finish,
                 cmd::Resign, cmd::Advance, cmd::Rewind, cmd::Rule, cmd::Void, cmd::Reissue>;

}  // namespace tessera
