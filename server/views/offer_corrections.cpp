// Actions that need the umpire or both players, and the ways to end the game.
#include "server/rules/choices.hpp"
#include "server/rules/clock.hpp"
#include "server/rules/corrections.hpp"
#include "server/views/actions.hpp"
#include "server/views/log.hpp"

namespace tessera::views {
namespace {

using rules::select_one;

Action correction(const Menu& menu, std::string_view type, std::string label, std::vector<Choice> choices,
                  bool needs_reason = true) {
  if (needs_reason) choices.push_back({"reason", "Why?", ChoiceType::text, true});
  return {
      type,      std::string(type),  std::move(label),
      "correct", std::move(choices), is_player(menu.seat) ? "It happens once the other player agrees." : ""};
}

// One tap sends what the other player proposed.
void offer_consent(Menu& menu, const rules::Proposal& proposal) {
  static constexpr std::array<std::pair<std::string_view, std::string_view>, 7> subjects{{{"assign", "roman"},
                                                                                          {"void", "chit"},
                                                                                          {"reissue", "seat"},
                                                                                          {"rule", "uphold"},
                                                                                          {"advance", "at"},
                                                                                          {"rewind", "at"},
                                                                                          {"finish", ""}}};
  for (const auto& [type, field] : subjects) {
    if (type != proposal.command) continue;
    Action& action = menu.offer({type,
                                 "accept",
                                 "Agree to " + proposal.text,
                                 "respond",
                                 {},
                                 proposal_text(menu.table, opponent(menu.seat), proposal),
                                 type == "finish"});
    action.with("reason", proposal.reason.value_or(""));
    if (field == "at") {
      action.with(field, to_string(menu.table.at));
    } else if (field == "uphold") {
      action.with(field, proposal.subject == "uphold");
    } else if (!field.empty()) {
      action.with(field, proposal.subject);
    }
  }
}

void offer_reissue(Menu& menu) {
  std::vector<Value> seats;
  for (const Seat seat : all_seats) {
    if (menu.table.seats[seat].tenure == rules::Tenure::none) continue;
    seats.push_back({std::string(name_of(seat)),
                     seat == Seat::spectator ? "Spectators" : rules::seat_name(menu.table, seat)});
  }
  menu.offer(
      correction(menu, "reissue", "Give a seat a new link", {select_one("seat", "Which seat?", seats)}));
}

void offer_rulings(Menu& menu) {
  const rules::Table& table = menu.table;
  if (table.at.phase == Phase::bidding) {
    menu.offer(correction(menu, "assign", "Choose who commands Rome",
                          {player_choice(table, "roman", "Who commands Rome?")}, false))
        .group = "setup";
  }
  if (table.claim && menu.seat == Seat::umpire) {
    menu.offer(correction(menu, "rule", "Rule on the claim",
                          {{"uphold", "Is it a counter?", ChoiceType::boolean, true}}))
        .group = "respond";
  }
  if (!rules::why_no_advance(table)) {
    menu.offer_here(correction(
        menu, "advance", "Move the clock on: " + rules::stop_label(rules::stop_after(table, table.at)), {}));
  }
  if (!rules::why_no_rewind(table)) {
    menu.offer_here(
        correction(menu, "rewind",
                   "Move the clock back: " + rules::stop_label(rules::stop_before(table, table.at)), {}));
  }
  std::vector<Value> spent;
  for (const rules::Chit& chit : table.chits) {
    if (chit.play) spent.push_back({chit.category, rules::effect_name(*table.book, chit.play->effect)});
  }
  if (!spent.empty())
    menu.offer(correction(menu, "void", "Hand back a chit", {select_one("chit", "Which play?", spent)}));
}

}  // namespace

void offer_corrections(Menu& menu) {
  const rules::Table& table = menu.table;
  if (is_player(menu.seat)) {
    const auto& theirs = table.proposals[opponent(menu.seat)];
    const auto& own = table.proposals[menu.seat];
    // A player who has agreed to a new link for his opponent waits for that player to take it.
    const bool agreed = theirs && own && own->command == theirs->command && own->subject == theirs->subject &&
                        own->subject == name_of(opponent(menu.seat));
    if (theirs && !agreed) offer_consent(menu, *theirs);
    const bool claimed = table.claim && table.claim->seat == menu.seat;
    if (!table.ended() && (claimed || own)) {
      menu.offer({"withdraw", "withdraw", claimed ? "Withdraw my claim" : "Withdraw my proposal", "correct"});
    }
  }
  if (!table.ended()) offer_rulings(menu);
  offer_reissue(menu);
  if (table.ended()) return;
  Action& finish = menu.offer(correction(menu, "finish", "End the game", {}, false));
  finish.group = "end";
  finish.confirm = true;
  finish.help = "Ends the game for good, and opens the plans and secret rolls." +
                (finish.help.empty() ? "" : ' ' + finish.help);
  if (is_player(menu.seat))
    menu.offer({"resign", "resign", "Resign", "end", {}, "Ends the game at once, and for good.", true});
}

}  // namespace tessera::views
