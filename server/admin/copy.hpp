// Copying games from one store to another, which is all that a backup, a restore or a move is.
#pragma once

#include <string>
#include <vector>

#include "server/journal/store.hpp"

namespace tessera::admin {

struct Copied {
  int games = 0;                      // New to the target, or brought up to date.
  int already_there = 0;              // The target had all of their commits, and perhaps later ones.
  std::vector<std::string> left_out;  // "GAME: why"
};

// Only ever adds: taking a commit back would let a die be rolled again. Either store may be in use, and a
// copy that was cut short can be run again.
Copied copy_games(journal::Store& from, journal::Store& to);

// Copies to a new file, which appears only once it is whole.
Copied back_up(journal::Store& store, const std::string& file);

}  // namespace tessera::admin
