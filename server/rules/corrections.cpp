#include "server/rules/corrections.hpp"

#include "server/rules/clock.hpp"
#include "server/rules/counters.hpp"
#include "server/rules/decide.hpp"
#include "server/rules/muster.hpp"
#include "server/rules/progress.hpp"
#include "server/rules/words.hpp"

namespace tessera::rules {
namespace {

// Logs the correction and says to go ahead, or leaves it as a proposal for the other player.
bool carried(Draft& draft, Seat seat, Proposal proposal, bool may_decide = true) {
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

}  // namespace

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
  return std::nullopt;
}

Objection decide(Draft& draft, Seat seat, const cmd::Assign& command) {
  const Table& table = draft.before().table;
  if (!is_player(command.roman))
    return Refusal{Code::bad_request, "\"roman\" must be player1 or player2.", "roman"};
  if (auto objection = only_at(table, Phase::bidding, "Assigning the armies")) return objection;
  const std::string text = "give the Roman army to " + seat_name(table, command.roman);
  if (carried(draft, seat, {"assign", std::string(name_of(command.roman)), text, command.reason})) {
    draft.add(ev::Assigned{command.roman});
    move_clock(draft, {Phase::armies});
  }
  return std::nullopt;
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

Objection decide(Draft& draft, Seat seat, const cmd::Rule& command) {
  if (!draft.table().claim) return refuse(Code::no_trigger, "No counter is being claimed.");
  const std::string verb = command.uphold ? "uphold" : "reject";
  if (carried(draft, seat, {"rule", verb, verb + " the claim", command.reason})) {
    close_claim(draft, seat, command.uphold ? ev::Verdict::upheld : ev::Verdict::rejected);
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
    draft.add(ev::Voided{chit->cup, effect, table.counter && !chit->cancelled});
  }
  return std::nullopt;
}

Objection decide(Draft& draft, Seat seat, const cmd::Reissue& command) {
  if (draft.table().seats[command.seat].tenure == Tenure::none) {
    return bad_choice("seat", "This game was created with no umpire's seat.");
  }
  const std::string name(name_of(command.seat));
  // The invite goes to whoever decides, and it must never open a player's secrets to his opponent.
  const bool may_decide = command.seat != opponent(seat);
  if (carried(draft, seat,
              {"reissue", name, fmt::format("give {} a new link", seat_phrase(draft.table(), command.seat)),
               command.reason},
              may_decide)) {
    draft.add(ev::Reissued{command.seat, draft.fresh_invite});
  }
  return std::nullopt;
}

Objection decide(Draft& draft, Seat seat, const cmd::Finish& command) {
  if (carried(draft, seat, {"finish", "", "end the game", command.reason})) {
    end_game(draft, seat == Seat::umpire ? Ending::umpire : Ending::agreed, seat);
  }
  return std::nullopt;
}

Objection decide(Draft& draft, Seat seat, const cmd::Resign& /*command*/) {
  end_game(draft, Ending::resigned, seat);
  return std::nullopt;
}

Objection decide(Draft& draft, Seat seat, const cmd::Withdraw& /*command*/) {
  const Table& table = draft.table();
  if (table.claim && table.claim->seat == seat) {
    close_claim(draft, seat, ev::Verdict::withdrawn);
  } else if (table.proposals[seat]) {
    draft.add(ev::Withdrawn{seat, *table.proposals[seat]});
  } else {
    return refuse(Code::no_trigger, "You have no claim or proposal to withdraw.");
  }
  return std::nullopt;
}

}  // namespace tessera::rules
