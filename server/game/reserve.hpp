// The one-use secrets that this node mixes into a game's dice. They are kept in memory alone, so nothing in
// the host's files foretells a roll. docs/fair-dice.md has the scheme.
#pragma once

#include <optional>
#include <string>
#include <utility>
#include <vector>

#include "protocol/dice.hpp"
#include "protocol/seat.hpp"

namespace tessera::rules {
struct Table;
}

namespace tessera::game {

// Secret 0 is the head, and each secret is the hash of the one after it.
class HashChain {
 public:
  HashChain(std::string last, int length)
      : last_(std::move(last)), kept_{{length - 1, secret_before(last_)}} {}

  // Quick if the numbers rise.
  std::string secret(int number);

 private:
  std::string last_;
  std::vector<std::pair<int, Digest>> kept_;  // A few on the way down from the last, by halves.
};

// It must outlive the game's spells in memory.
class Reserve {
 public:
  static constexpr int usual_length = 4096;

  explicit Reserve(RandomSource random, int length = usual_length)
      : random_(std::move(random)), length_(length) {}

  // Call it with each new state of the game. A chain is given up if the game has gone back behind a secret.
  void follow(const rules::Table& table);

  // The seat has joined, or has acted in public.
  void saw(Seat seat) { seen_[seat] = true; }

  // The head of a chain that is not in the log, if the others are missing or half spent.
  std::optional<std::string> head_to_log();

  struct Use {
    std::string head;
    std::string secret;
  };
  // The next secret of an answered chain. It is spent only when `follow` finds it in the game.
  std::optional<Use> next(const rules::Table& table, Seat sender);

  bool empty() const { return chains_.empty(); }

 private:
  struct Own {
    HashChain chain;
    std::string head;
    bool logged = false;
    int used = 0;
  };

  RandomSource random_;
  int length_;
  std::vector<Own> chains_;  // The oldest first.
  Each<Seat, bool> seen_;
};

}  // namespace tessera::game
