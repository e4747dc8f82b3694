#include "server/game/reserve.hpp"

#include <algorithm>

#include "server/rules/table.hpp"

namespace tessera::game {

std::string HashChain::secret(int number) {
  if (number > kept_.front().first) return last_;
  while (kept_.back().first < number) kept_.pop_back();
  while (kept_.back().first > number) {
    auto [at, value] = kept_.back();
    for (const int half_way = (at + number) / 2; at > half_way; --at)
      value = secret_before(hex_digits(value));
    kept_.emplace_back(at, value);
  }
  return hex(kept_.back().second);
}

void Reserve::follow(const rules::Table& table) {
  for (auto own = chains_.begin(); own != chains_.end();) {
    const rules::Chain* listed = table.find_chain(own->head);
    const bool gone_back = listed != nullptr ? listed->used < own->used : own->logged;
    // Else whoever put the copy back could answer a new head himself, and try again.
    if (gone_back) seen_ = {};
    if (listed != nullptr) {
      own->logged = true;
      own->used = listed->used;
    }
    own = gone_back || own->used >= length_ || table.ended() ? chains_.erase(own) : own + 1;
  }
}

std::optional<std::string> Reserve::head_to_log() {
  if (chains_.empty() || chains_.back().used >= length_ / 2) {
    HashChain chain(random_(), length_);
    std::string head = chain.secret(0);
    chains_.push_back({std::move(chain), std::move(head)});
  }
  return chains_.back().logged ? std::nullopt : std::optional(chains_.back().head);
}

// One answer is enough once the other player has been seen: a host cannot foresee the dice by keeping his
// own answer back, and cannot start a chain by himself.
std::optional<Reserve::Use> Reserve::next(const rules::Table& table, Seat sender) {
  for (Own& own : chains_) {
    const rules::Chain* listed = table.find_chain(own.head);
    if (listed == nullptr) continue;
    const auto answered = [&](Seat player) { return !listed->answers[player].empty(); };
    const auto came = [&](Seat player) { return answered(player) || seen_[player] || player == sender; };
    if (std::any_of(players.begin(), players.end(), answered) &&
        std::all_of(players.begin(), players.end(), came)) {
      return Use{own.head, own.chain.secret(own.used + 1)};
    }
  }
  return std::nullopt;
}

}  // namespace tessera::game
