// What a commit holds, and its form in the journal.
#pragma once

#include "server/game/game.hpp"
#include "server/rules/events.hpp"

namespace tessera::game {

// Lets a retry get its first answer. Ids and commands are kept as hashes.
struct Receipt {
  Seat seat{};
  std::uint64_t id = 0;
  std::uint64_t digest = 0;
  std::optional<RawJson> answer;
  bool invite = false;  // The answer held an invite, which is derived again and never stored.
};

struct Facts {
  UnixMillis time = 0;
  std::optional<Receipt> receipt;
  std::vector<rules::Event> events;
};

Commit make_commit(Facts facts);

}  // namespace tessera::game
