// Follows the server's chains of one-use secrets. A server that could skip a secret, use one again or use
// one that no player had answered could choose how the dice fall.
#include "client-cli/verify/mixes.hpp"

#include <algorithm>

namespace tessera::verify {

void Mixes::read(const Node& entry) {
  if (!entry.is_public()) return;
  const std::string& kind = entry.kind();
  if (kind == "chain") {
    const std::string& head = entry["head"].hash();
    entry.require(
        by_head_.emplace(head, chains_.size()).second && by_tip_.emplace(head, chains_.size()).second,
        "logs a chain a second time");
    chains_.emplace_back();
  } else if (kind == "ready" && entry.has("entropy")) {
    for (Answers& chain : chains_) answer(entry, chain);
  } else if (kind == "stirred") {
    const auto chain = by_head_.find(entry["head"].hash());
    entry.require(chain != by_head_.end(), "answers a head that was never logged");
    entry.require(answer(entry, chains_[chain->second]), "answers a head a second time");
  }
  const std::string secret = secret_of(entry);
  const std::string& time = entry["time"].text();
  // The entries of one command share its secret.
  const bool shared = secret == last_secret_ && time == last_time_ && !kind.starts_with("rolled");
  if (!secret.empty() && !shared) take(entry, secret);
  last_secret_ = secret;
  last_time_ = time;
}

bool Mixes::answer(const Node& entry, Answers& chain) {
  const std::string& seat = entry["seat"].text();
  entry.require(seat == "player1" || seat == "player2", "takes entropy from someone who does not play");
  std::string& given = chain[seat == "player1" ? 0 : 1];
  if (!given.empty()) return false;
  given = entry["entropy"].hash();
  return true;
}

void Mixes::take(const Node& entry, const std::string& secret) {
  const auto tip = by_tip_.find(hex(secret_before(secret)));
  entry.require(tip != by_tip_.end(), "mixes in a secret that is not the next of any chain");
  const std::size_t chain = tip->second;
  const Answers& answers = chains_[chain];
  entry.require(!answers[0].empty() || !answers[1].empty(), "mixes in a secret that no player had answered");
  by_tip_.erase(tip);
  by_tip_.emplace(secret, chain);
  entry.require(uses_.emplace(secret, Use{chain, {!answers[0].empty(), !answers[1].empty()}}).second,
                "mixes in a secret a second time");
}

std::string Mixes::mix(const std::string& secret) const {
  if (secret.empty()) return "";
  const Use& use = uses_.at(secret);
  const Answers& answers = chains_[use.chain];
  return mix_of(secret, use.answered[0] ? answers[0] : "", use.answered[1] ? answers[1] : "");
}

int Mixes::answers_to(const std::string& secret) const {
  if (secret.empty()) return 0;
  const auto& answered = uses_.at(secret).answered;
  return static_cast<int>(std::count(answered.begin(), answered.end(), true));
}

std::string Mixes::answer_of(std::size_t player, const std::string& head) const {
  const auto chain = by_head_.find(head);
  return chain == by_head_.end() ? "" : chains_[chain->second].at(player);
}

std::string secret_of(const Node& entry) {
  return entry.is_public() && entry.has("mix") ? entry["mix"].hash() : "";
}

}  // namespace tessera::verify
