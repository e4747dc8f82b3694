// Proposals, corrections and the ways to end a game: their entries, their part of the view, and their
// actions.
#include "server/rules/corrections.hpp"
#include "server/rules/choices.hpp"
#include "server/rules/clock.hpp"
#include "server/views/generals.hpp"
#include "server/views/log.hpp"
#include "server/views/view.hpp"

namespace tessera::views {
namespace {

std::string with_reason(const std::string& text, const rules::Proposal& proposal) {
  return rules::sentence(text) + (proposal.reason ? rules::sentence(" Reason: " + *proposal.reason) : "");
}

std::string proposal_text(const rules::Table& table, Seat seat, const rules::Proposal& proposal) {
  return with_reason(rules::seat_name(table, seat) + " proposes to " + proposal.text, proposal);
}

std::string what_the_end_does(const Viewer& viewer) {
  return fmt::format("Ends the game for good, and opens the plans{} and secret rolls.",
                     viewer.view.hands.empty() ? "" : ", hands, discards");
}

// One tap sends what the other player proposed.
void offer_consent(Viewer& viewer, const rules::Proposal& proposal) {
  static constexpr std::array<std::pair<std::string_view, const char*>, 8> subjects{
      {{"assign", "roman"},
       {"void", "chit"},
       {"reissue", "seat"},
       {"rule", "uphold"},
       {"advance", "at"},
       {"rewind", "at"},
       {"correct-generals", "generals"},
       {"finish", "winner"}}};
  for (const auto& [type, field] : subjects) {
    if (type != proposal.command) continue;
    Action& action = viewer.add({"accept",
                                 "Agree to " + proposal.text,
                                 Group::respond,
                                 {},
                                 proposal_text(viewer.table, opponent(viewer.seat), proposal),
                                 type == "finish"});
    action.type = type;
    if (type == "finish") action.help += ' ' + what_the_end_does(viewer);
    action.with("reason", proposal.reason.value_or(""));
    if (type == "advance" || type == "rewind") {
      action.with(field, to_string(viewer.table.at));
    } else if (proposal.roster) {
      action.with("army", proposal.roster->army).with(field, general_rows(proposal.roster->generals));
    } else if (type == "rule") {
      action.with(field, proposal.subject == "uphold");
    } else if (!proposal.subject.empty()) {
      action.with(field, proposal.subject);
    }
  }
}

void offer_card_consent(Viewer& viewer, const rules::Proposal& proposal) {
  const rules::CardRuling& ruling = proposal.cards.value();
  Action& action = viewer.add({"accept",
                               "Agree to " + proposal.text,
                               Group::respond,
                               {},
                               proposal_text(viewer.table, opponent(viewer.seat), proposal)});
  action.type = ruling.seat ? codec::tag<cmd::ReturnCards> : codec::tag<cmd::SetDeck>;
  action.with("deck", ruling.deck).with("reason", proposal.reason.value_or(""));
  if (ruling.seat) {
    action.with("seat", *ruling.seat).with("cards", ruling.cards);
  } else {
    action.with("cards", FormRow(ruling.mix.begin(), ruling.mix.end()));
  }
}

void offer_own_proposals(Viewer& viewer) {
  const rules::Table& table = viewer.table;
  const auto& theirs = table.proposals[opponent(viewer.seat)];
  const auto& own = table.proposals[viewer.seat];
  // A player who has agreed to a new link for his opponent waits for that player to take it.
  const bool agreed = theirs && own && own->command == theirs->command && own->subject == theirs->subject &&
                      own->subject == name_of(opponent(viewer.seat));
  if (theirs && !agreed) (theirs->cards ? offer_card_consent : offer_consent)(viewer, *theirs);
  const bool claimed = table.claim && table.claim->seat == viewer.seat;
  if (viewer.may<cmd::Withdraw>() && (claimed || own))
    viewer.offer<cmd::Withdraw>(
        {"withdraw", claimed ? "Withdraw my claim" : "Withdraw my proposal", Group::correct});
}

void offer_rulings(Viewer& viewer) {
  const rules::Table& table = viewer.table;
  if (!rules::why_no_advance(table))
    viewer.offer_correction<cmd::Advance>("Move the clock on: " +
                                          rules::stop_label(rules::stop_after(table, table.at)));
  if (!rules::why_no_rewind(table))
    viewer.offer_correction<cmd::Rewind>("Move the clock back: " +
                                         rules::stop_label(rules::stop_before(table, table.at)));
  std::vector<Value> spent;
  for (const rules::Chit& chit : table.chits) {
    if (chit.play) spent.push_back({chit.category, rules::effect_name(*table.book, chit.play->effect)});
  }
  if (!spent.empty())
    viewer.offer_correction<cmd::Void>("Hand back a chit", {rules::select_one("chit", "Which play?", spent)});
}

}  // namespace

void tell(Log& log, const ev::Proposed& e) {
  log.to_all(proposal_text(log.table, e.seat, e.proposal),
             entry::Proposed{e.seat, e.proposal.command, e.proposal.reason});
}

void tell(Log& log, const ev::Withdrawn& e) {
  log.to_all(rules::sentence(log.name(e.seat) + " withdraws the proposal to " + e.proposal.text),
             entry::Withdrawn{{e.seat, e.proposal.command, e.proposal.reason}});
}

void tell(Log& log, const ev::Corrected& e) {
  const std::string who = e.seat == Seat::umpire ? "The umpire decides to " : "Both players agree to ";
  log.to_all(with_reason(who + e.proposal.text, e.proposal),
             entry::Correction{{e.seat, e.proposal.command, e.proposal.reason}});
}

Choice winner_choice(const rules::Table& table, bool required) {
  Choice winner = player_choice(table, "winner", "Who has won?");
  winner.values.push_back({std::string(name_of(Winner::draw)), "A draw"});
  winner.required = required;
  return winner;
}

Action& offer_finish(Viewer& viewer, std::vector<Choice> choices) {
  Action& finish = viewer.offer_correction<cmd::Finish>("End the game", std::move(choices));
  finish.group = Group::end;
  finish.confirm = true;
  finish.help = what_the_end_does(viewer) + (finish.help.empty() ? "" : ' ' + finish.help);
  return finish;
}

void show_corrections(Viewer& viewer) {
  for (const Seat seat : players) {
    const auto& proposal = viewer.table.proposals[seat];
    if (!proposal) continue;
    std::string text = proposal_text(viewer.table, seat, *proposal);
    if (proposal->command == "reissue" && proposal->subject == name_of(opponent(seat)))
      text +=
          " Only the seat's holder can take it. If he is locked out, an umpire or the server's host can let "
          "him in.";
    viewer.view.proposals.push_back({seat, proposal->command, text});
  }
  if (is_player(viewer.seat)) offer_own_proposals(viewer);
  if (!viewer.may<cmd::Finish>()) return;
  offer_rulings(viewer);
  offer_finish(viewer, choices(winner_choice(viewer.table, false), reason_choice(false)));
  if (viewer.may<cmd::Resign>())
    viewer.offer<cmd::Resign>(
        {"resign", "Resign", Group::end, {}, "Ends the game at once, and for good.", true});
}

}  // namespace tessera::views
