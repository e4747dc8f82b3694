// How each event changes the state.
#include <algorithm>
#include <stdexcept>

#include "server/rules/events.hpp"

namespace tessera::rules {
namespace {

class Apply {
 public:
  explicit Apply(State& state) : state_(state), table_(state.table), secrets_(state.secrets) {}

  void operator()(const ev::Created& e) {
    table_.setup = e.setup;
    secrets_.seeds = e.seeds;
    for (const Seat seat : all_seats)
      secrets_.locks[seat].invite = e.invites.at(static_cast<std::size_t>(seat));
    if (!e.setup.umpire) table_.seats[Seat::umpire].tenure = Tenure::none;
  }

  void operator()(const ev::Joined& e) {
    table_.seats[e.seat].tenure = Tenure::taken;
    table_.seats[e.seat].name = e.name;
    secrets_.locks[e.seat].key = e.key;
  }

  void operator()(const ev::Reissued& e) {
    Sitter& sitter = table_.seats[e.seat];
    sitter.tenure = Tenure::open;
    sitter.ready = false;
    ++sitter.issue;
    table_.proposals[e.seat].reset();
    secrets_.locks[e.seat] = {e.invite, ""};
  }

  void operator()(const ev::UmpireClosed& /*e*/) { table_.seats[Seat::umpire].tenure = Tenure::closed; }

  void operator()(const ev::Readied& e) {
    Sitter& sitter = table_.seats[e.seat];
    sitter.ready = true;
    sitter.skip = e.skip;
    if (e.entropy) sitter.entropy = *e.entropy;
  }

  void operator()(const ev::Unreadied& e) { table_.seats[e.seat].ready = false; }

  void operator()(const ev::ClockMoved& e) {
    leave_for(e.to);
    table_.furthest_turn = std::max(table_.furthest_turn, e.to.turn);
    if (e.to.phase > Phase::bidding) return;
    // Only a rewind finds anything to clear: the auction starts again, and armies belong to its winner.
    table_.bid.reset();
    table_.roman.reset();
    table_.forces = {};
    secrets_.units = {};
  }

  void operator()(const ev::Stage4Rolled& e) {
    if (e.chits.size() > cup_count) throw std::runtime_error("more chits than cups");
    table_.stage4_done = true;
    for (const ChitOwner& owner : e.chits) {
      table_.chits.push_back({static_cast<int>(table_.chits.size()), owner.category, owner.army});
    }
    if (e.weather) table_.weather = Skies{};
  }

  void operator()(const ev::BidMade& e) { table_.bid = {e.seat, e.points}; }

  void operator()(const ev::Assigned& e) {
    table_.roman = e.roman;
    if (!e.points) table_.bid.reset();
  }

  void operator()(const ev::ArmyEntered& e) {
    table_.forces[e.army] = e.force;
    secrets_.units[e.army] = e.units;
    clear_ready();
  }

  void operator()(const ev::Restated& e) {
    Force& force = table_.forces[e.army].value();
    force.break_point = e.break_point;
    force.unit_count = e.unit_count;
    table_.restated[e.army] = true;
    clear_ready();
  }

  void operator()(const ev::ChitDrawn& e) {
    chit(e.cup).drawn = true;
    state_.hand(e.cup).face = e.face;
  }

  void operator()(const ev::WeatherRolled& e) { table_.weather.value().result = e.result; }
  void operator()(const ev::FogRolled& e) { table_.weather.value().fog[e.turn] = e.thrown.total(); }
  void operator()(const ev::WindRolled& e) { table_.weather.value().wind = e.thrown.total(); }

  void operator()(const ev::BattlefieldSet& e) {
    table_.battlefield = {e.territory, e.attacker};
    clear_ready();
  }

  void operator()(const ev::PlanWritten& e) { secrets_.plans[e.seat].latest = e.plan; }

  void operator()(const ev::PlanSealed& e) {
    secrets_.plans[e.seat].sealed = e.sealed;
    ++secrets_.plans[e.seat].seals;
  }

  void operator()(const ev::Reported& e) {
    table_.reports_made = e.id;
    if (e.open) table_.reports.push_back({e.id, e.event, e.army, e.sighting});
    clear_ready();
  }

  void operator()(const ev::Passed& e) {
    for (Report& report : table_.reports) {
      if (report.id == e.report) report.passed[e.army] = true;
    }
  }

  void operator()(const ev::Played& e) {
    Chit& played = chit(e.cup);
    played.play = e.play;
    state_.hand(e.cup).seal.reset();
    for (Report& report : table_.reports) {
      if (report.id == e.play.report) report.answered_by[played.army] = e.cup;
    }
    if (e.throws_hidden) secrets_.picks.push_back({e.cup, e.play.effect, e.throws});
    table_.may_claim = true;
    clear_ready();
  }

  void operator()(const ev::Sealed& e) { state_.hand(e.cup).seal = e.seal; }
  void operator()(const ev::Unsealed& e) { state_.hand(e.cup).seal.reset(); }
  void operator()(const ev::HiddenUnitShown& e) { secrets_.plans[e.seat].placed = e.placed; }

  void operator()(const ev::FollowedUp& e) {
    Step step{e.seat, e.step, e.choices, table_.at, {}};
    for (const Throw& thrown : e.throws)
      step.dice.insert(step.dice.end(), thrown.faces.begin(), thrown.faces.end());
    (e.cup ? chit(*e.cup).steps : table_.weather.value().steps).push_back(std::move(step));
    count(e.throws);
    clear_ready();
  }

  void operator()(const ev::Claimed& e) {
    table_.claim = Claim{e.seat};
    clear_ready();
  }

  void operator()(const ev::ClaimDisputed& /*e*/) { table_.claim.value().disputed = true; }

  void operator()(const ev::ClaimClosed& e) {
    table_.claim.reset();
    table_.may_claim = e.verdict == ev::Verdict::withdrawn;
    drop_proposals("rule");
    clear_ready();
  }

  void operator()(const ev::Countered& e) {
    table_.counter = Counter{e.winner, e.coin.has_value()};
    for (Chit& each : table_.chits) each.cancelled = each.army != e.winner;
  }

  void operator()(const ev::Rolled& e) {
    table_.rolls = e.number;
    if (e.secret) secrets_.rolls[e.number] = static_cast<const Roll&>(e);
  }

  void operator()(const ev::CpRolled& /*e*/) { ++table_.rolls; }
  void operator()(const ev::ChitShown& e) { chit(e.cup).shown = state_.hand(e.cup).face; }
  void operator()(const ev::RollShown& e) { secrets_.rolls.erase(e.number); }
  void operator()(const ev::Proposed& e) { table_.proposals[e.seat] = e.proposal; }
  void operator()(const ev::Withdrawn& e) { table_.proposals[e.seat].reset(); }

  void operator()(const ev::Corrected& e) {
    drop_proposals(e.proposal.command);
    clear_ready();
  }

  void operator()(const ev::Voided& e) {
    Chit& voided = chit(e.cup);
    // A report that the play itself made goes with it; one that it answered is open again.
    std::erase_if(table_.reports, [&](const Report& report) {
      return report.id == voided.play.value().report && report.answered_by[voided.army] != e.cup;
    });
    for (Report& report : table_.reports) {
      if (report.answered_by[voided.army] == e.cup) report.answered_by[voided.army].reset();
    }
    voided.play.reset();
    voided.steps.clear();
    for (Chit& each : table_.chits) each.cancelled = false;
    table_.counter.reset();
    table_.claim.reset();
    drop_proposals("rule");
  }

  void operator()(const ev::AidNoted& e) { count(e.throws); }

  void operator()(const ev::AidChanged& e) {
    secrets_.aids[e.aid] = e.state;
    if (e.in_public) clear_ready();
  }

  void operator()(const ev::PlanOpened& e) { secrets_.plans[e.seat].opened = true; }

  void operator()(const ev::Ended& e) {
    leave_for({Phase::ended});
    table_.ending = {e.how, e.seat};
    table_.claim.reset();
    for (Hand& hand : secrets_.hands) hand.seal.reset();
  }

  // These are only for the log.
  void operator()(const ev::Lapsed& /*e*/) {}
  void operator()(const ev::ClaimSuggested& /*e*/) {}
  void operator()(const ev::Reminded& /*e*/) {}
  void operator()(const ev::Said& /*e*/) {}
  void operator()(const ev::ItemShown& /*e*/) {}
  void operator()(const ev::PickOpened& /*e*/) {}
  void operator()(const ev::SeedOpened& /*e*/) {}

 private:
  Chit& chit(int cup) { return table_.chits.at(static_cast<std::size_t>(cup)); }

  void clear_ready() {
    for (const Seat player : players) table_.seats[player].ready = false;
  }

  void leave_for(const Stop& stop) {
    table_.at = stop;
    table_.reports.clear();
    table_.may_claim = false;
    table_.proposals = {};
    clear_ready();
  }

  void drop_proposals(const std::string& command) {
    for (auto& proposal : table_.proposals.values) {
      if (proposal && proposal->command == command) proposal.reset();
    }
  }

  void count(const std::vector<Throw>& throws) {
    for (const Throw& thrown : throws) {
      if (thrown.label == roll_label(table_.rolls + 1)) ++table_.rolls;
    }
  }

  State& state_;
  Table& table_;
  Secrets& secrets_;
};

}  // namespace

void apply(State& state, const Event& event) { std::visit(Apply(state), event); }

}  // namespace tessera::rules
