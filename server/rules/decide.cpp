#include "server/rules/decide.hpp"

#include "server/rules/aids.hpp"
#include "server/rules/tallies.hpp"
#include "server/rules/until.hpp"
#include "server/rules/words.hpp"

namespace tessera::rules {
namespace {

// Empty if it is his. Every view asks this of every command.
std::string_view why_not_his(const Table& table, Seat seat, const Right& right) {
  if (seat == Seat::spectator) return "A spectator can only watch, and export the record.";
  if (table.standing_of(seat) != seat && right.who != Who::holders)
    return "You can only watch until both players have accepted you as umpire.";
  if (seat == Seat::umpire && right.who == Who::players)
    return "Only a player can do that. The umpire can make corrections.";
  return {};
}

Objection why_not_here(const Table& table, const When& when) {
  const Phase now = table.at.phase;
  if (now >= when.from && now <= when.until) return std::nullopt;
  if (table.ended()) {
    return refuse(Code::too_late,
                  "The game has ended. You can still talk, show a chit and export the record.");
  }
  if (when.from != when.until)
    return refuse(Code::too_early, "That has to wait until both players have left the lobby.");
  if (!table.book->has_armies) return refuse(Code::forbidden, "This game has no armies or bidding.");
  return refuse(now < when.from ? Code::too_early : Code::too_late,
                "That belongs to {}, and the clock is at {}.", stop_phrase({when.from}),
                stop_phrase(table.at));
}

Objection why_refused(const Table& table, Seat seat, const Right& right, const std::string* at) {
  if (const auto why = why_not_his(table, seat, right); !why.empty())
    return refuse(Code::forbidden, "{}", why);
  if (at != nullptr && *at != to_string(table.at))
    return refuse(Code::stale, "The clock is now at {}. Look again before you act.", stop_phrase(table.at));
  return why_not_here(table, right.when);
}

}  // namespace

bool has_right(const Table& table, Seat seat, const Right& right) {
  return table.at.phase >= right.when.from && table.at.phase <= right.when.until &&
         why_not_his(table, seat, right).empty();
}

Objection decide_command(Draft& draft, Seat seat, const Command& command) {
  return command.visit([&](const auto& each) {
    const std::string* at = nullptr;
    if constexpr (requires { each.at; }) at = &each.at;
    Objection objection = why_refused(draft.before().table, seat, right_to(&each), at);
    if (!objection) objection = decide_as(draft, seat, each);
    if (!objection) run_on(draft);
    if (!objection) turn_aids(draft);
    if (!objection) note_limits(draft);
    return objection;
  });
}

void apply(State& state, const Event& event) {
  event.visit([&](const auto& each) { ev::apply(state, each); });
}

}  // namespace tessera::rules
