#include "server/app/stored_bytes.hpp"

#include <fmt/core.h>

#include "server/game/commit.hpp"

namespace tessera::app {
namespace {

constexpr std::size_t mebibyte = std::size_t{1} << 20U;
constexpr std::size_t most_a_seat = 32 * mebibyte;
constexpr std::size_t kept_for_ending = mebibyte;

// More than a real game needs, so that what else an address does cannot stop one.
constexpr std::size_t free_bytes = mebibyte;

}  // namespace

StoredBytes::Weight StoredBytes::weigh(const game::Commit& commit, Seat sender) {
  constexpr std::size_t receipt_bytes = 100;
  Weight weight;
  for (const game::Entry& entry : *commit.facts->entries) {
    // Twice, for the event that it tells of.
    if (entry.audience.includes(sender))
      (entry.audience.is_public() ? weight.open : weight.secret) += 2 * entry.json.size() + receipt_bytes;
  }
  if (weight.open + weight.secret == 0) weight.secret = commit.size;
  return weight;
}

// Commits of format 1 are not counted, so that an old game has as much room as a new one.
void StoredBytes::count(const game::Commit& commit) {
  if (!commit.facts->receipt || !commit.facts->entries) return;
  const Seat sender = commit.facts->receipt->seat;
  const Weight weight = weigh(commit, sender);
  used_[sender].open += weight.open;
  used_[sender].secret += weight.secret;
}

Objection StoredBytes::check(const game::Commit& commit, const Command& command, Allowance* address,
                             UnixMillis now) const {
  const Seat sender = commit.facts->receipt.value().seat;
  const Weight weight = weigh(commit, sender);
  const Weight& before = used_[sender];
  const Weight after{before.open + weight.open, before.secret + weight.secret};
  // The end may open any number of secrets, which have been paid for. Asking for it again and again is not
  // free.
  const bool ending = command.is<cmd::Finish>() || command.is<cmd::Resign>();
  if (ending ? before.open + before.secret > most_a_seat - kept_for_ending / 2
             : after.open + after.secret > most_a_seat - kept_for_ending) {
    return Refusal{Code::limit,
                   fmt::format("A seat can store {} MiB in one game. Finish this game and start another.",
                               most_a_seat / mebibyte)};
  }
  if (address == nullptr || ending) return std::nullopt;
  if (weight.secret != 0 && after.secret > free_bytes + 2 * after.open) {
    return Refusal{Code::limit,
                   "Your seat has stored all the private text that it may for now. Open play goes on, and "
                   "makes room for more."};
  }
  if (address->spend(now, weight.open) || after.open + after.secret <= free_bytes) return std::nullopt;
  return Refusal{Code::limit, "Your address has stored all that it may for now. Try again in a few minutes."};
}

}  // namespace tessera::app
