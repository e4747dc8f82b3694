#include "server/rules/decide.hpp"

#include <stdexcept>

#include "server/rules/words.hpp"

namespace tessera::rules {
namespace {

template <class T, class... Those>
constexpr bool one_of = (std::is_same_v<T, Those> || ...);

template <class T>
constexpr bool for_players_only =
    one_of<T, cmd::Ready, cmd::Unready, cmd::Bid, cmd::Concede, cmd::EnterArmy, cmd::WritePlan, cmd::ShowItem,
           cmd::Pass, cmd::Play, cmd::Answer, cmd::ShowChit, cmd::Seal, cmd::Unseal, cmd::Claim, cmd::Agree,
           cmd::Dispute, cmd::Resign, cmd::Withdraw>;

// A chit's own checks come before `too-late`, so they refuse the ended game themselves.
template <class T>
constexpr bool heard_after_the_end =
    one_of<T, cmd::Say, cmd::ShowChit, cmd::Play, cmd::Answer, cmd::Seal, cmd::Reissue>;

template <class T>
Objection check_sender(const Table& table, Seat seat, const T& command) {
  if (seat == Seat::spectator)
    return refuse(Code::forbidden, "A spectator can only watch, and export the record.");
  if (seat == Seat::umpire && for_players_only<T>) {
    return refuse(Code::forbidden,
                  "Only a player can send \"{}\". The umpire has advance, rewind, rule and void.",
                  tag_of(&command));
  }
  if constexpr (requires { command.at; }) {
    if (command.at != to_string(table.at)) {
      return refuse(Code::stale, "The clock is now at {}. Look again before you act.", stop_phrase(table.at));
    }
  }
  if (table.ended() && !heard_after_the_end<T>) {
    return refuse(Code::too_late,
                  "The game has ended. You can still talk, show a chit and export the record.");
  }
  return std::nullopt;
}

}  // namespace

Objection may_send(const Table& table, Seat seat, const Command& command) {
  return std::visit([&](const auto& each) { return check_sender(table, seat, each); }, command);
}

Objection decide_command(Draft& draft, Seat seat, const Command& command) {
  return std::visit(
      [&]<class T>(const T& each) -> Objection {
        if constexpr (std::is_same_v<T, cmd::UseAid>) {
          throw std::logic_error("an aid decides its own actions");
        } else {
          return decide(draft, seat, each);
        }
      },
      command);
}

}  // namespace tessera::rules
