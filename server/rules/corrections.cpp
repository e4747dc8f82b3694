#include "server/rules/corrections.hpp"

#include "server/rules/aids.hpp"
#include "server/rules/clock.hpp"
#include "server/rules/counters.hpp"
#include "server/rules/plans.hpp"
#include "server/rules/progress.hpp"
#include "server/rules/words.hpp"

namespace tessera::rules {

bool carried(Draft& draft, Seat seat, Proposal proposal, bool may_decide) {
  if (proposal.reason == "") proposal.reason.reset();
  if (is_player(seat)) {
    const auto& theirs = draft.before().table.proposals[opponent(seat)];
    if (!may_decide || !theirs || theirs->command != proposal.command ||
        theirs->subject != proposal.subject) {
      draft.add(ev::Proposed{seat, std::move(proposal)});
      return false;
    }
  }
  draft.add(ev::Corrected{seat, std::move(proposal)});
  return true;
}

Objection why_no_advance(const Table& table) {
  for (const Seat player : players) {
    if (!table.seats[player].entropy.empty()) continue;
    return refuse(Code::too_early,
                  "The dice need both players' entropy, which each gives by saying he is ready.");
  }
  return why_held(table, Seat::umpire);
}

Objection why_no_rewind(const Table& table) {
  if (table.at.phase == Phase::lobby ||
      stop_before(table, table.at) == Stop{table.book->has_armies ? Phase::armies : Phase::lobby}) {
    return refuse(Code::too_late, "The clock cannot go back from here{}.",
                  table.at.phase == Phase::terrain_start ? ": the draw has been made" : "");
  }
  if (table.claim) return refuse(Code::too_early, "The clock waits until the claimed counter is settled.");
  return why_aids_cannot_return(table, stop_before(table, table.at));
}

Objection decide(Draft& draft, Seat seat, const cmd::Advance& command) {
  const Table& table = draft.before().table;
  if (auto objection = why_no_advance(table)) return objection;
  const Stop to = stop_after(table, table.at);
  if (carried(draft, seat, {"advance", "", "move the clock on to " + stop_phrase(to), command.reason}))
    move_clock(draft, to);
  return std::nullopt;
}

Objection decide(Draft& draft, Seat seat, const cmd::Rewind& command) {
  const Table& table = draft.before().table;
  if (auto objection = why_no_rewind(table)) return objection;
  const Stop to = stop_before(table, table.at);
  if (carried(draft, seat, {"rewind", "", "move the clock back to " + stop_phrase(to), command.reason})) {
    draft.add(ev::ClockMoved{table.at, to});
  }
  return std::nullopt;
}

Objection decide(Draft& draft, Seat seat, const cmd::Void& command) {
  const Table& table = draft.before().table;
  const Chit* chit = table.find_chit(command.chit);
  if (chit == nullptr || !chit->play) {
    return bad_choice("chit", fmt::format("No {} chit has been played. Name a spent chit by its category.",
                                          in_quotes(command.chit)));
  }
  const std::string& effect = chit->play->effect;
  if (carried(draft, seat,
              {"void", chit->category, "take back " + effect_name(*table.book, effect), command.reason})) {
    const bool placed =
        hides_a_unit(table, *chit) && draft.before().secrets.plans[table.seat_of(chit->army)].placed;
    draft.add(ev::Voided{chit->cup, effect, table.counter && !chit->cancelled, placed});
    place_hidden_units(draft);
  }
  return std::nullopt;
}

Objection decide(Draft& draft, Seat seat, const cmd::Finish& command) {
  Proposal proposal{"finish", "", "end the game", command.reason};
  if (command.winner) {
    proposal.subject = name_of(*command.winner);
    proposal.text += " as " + result_phrase(draft.before().table, *command.winner);
  }
  if (carried(draft, seat, std::move(proposal))) {
    end_game(draft, seat == Seat::umpire ? Ending::umpire : Ending::agreed, seat, command.winner);
  }
  return std::nullopt;
}

Objection decide(Draft& draft, Seat seat, const cmd::Resign& /*command*/) {
  end_game(draft, Ending::resigned, seat, as_winner(opponent(seat)));
  return std::nullopt;
}

Objection decide(Draft& draft, Seat seat, const cmd::Withdraw& /*command*/) {
  const Table& table = draft.table();
  if (table.claim && table.claim->seat == seat) {
    close_claim(draft, seat, Verdict::withdrawn);
  } else if (table.proposals[seat]) {
    draft.add(ev::Withdrawn{seat, *table.proposals[seat]});
  } else {
    return refuse(Code::no_trigger, "You have no claim or proposal to withdraw.");
  }
  return std::nullopt;
}

void ev::apply(State& state, const Proposed& e) {
  state.table.proposals[e.seat] = std::make_shared<const Proposal>(e.proposal);
}

void ev::apply(State& state, const Withdrawn& e) { state.table.proposals[e.seat].reset(); }

void ev::apply(State& state, const Corrected& e) {
  state.table.drop_proposals(e.proposal.command);
  state.table.interrupt();
}

void ev::apply(State& state, const Voided& e) {
  Table& table = state.table;
  Chit& voided = table.chit(e.cup);
  // A report that the play itself made goes with it; one that it answered is open again.
  std::erase_if(table.reports, [&](const Report& report) {
    return report.id == voided.play.value().report && report.answered_by[voided.army] != e.cup;
  });
  for (Report& report : table.reports) {
    if (report.answered_by[voided.army] == e.cup) report.answered_by[voided.army].reset();
  }
  voided.play.reset();
  voided.steps.clear();
  for (Chit& each : table.chits) each.cancelled = false;
  table.counter.reset();
  table.verdict.reset();
  if (e.unplaces == true) state.secrets.plans[table.seat_of(voided.army)].placed.reset();
  table.claim.reset();
  table.drop_proposals("rule");
}

}  // namespace tessera::rules
