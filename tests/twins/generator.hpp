// Plays twin games at random, keeping back only those moves that are meant to show the holder's secret.
#pragma once

#include <set>

#include "tests/twins/twins.hpp"

namespace tessera::test {

struct TwinCase {
  std::string ruleset;
  std::string category;  // Of the holder's chit. Empty for `open`.
  int face = 0;          // In the first game. The second has another.
  std::uint64_t seed = 0;
};

// What was accepted and refused, so that a test can show that it was not idle.
struct Coverage {
  std::set<std::string> accepted;  // Types of command.
  std::set<std::string> refused;   // Codes.
  int private_moves = 0;
  int ended = 0;
};

// Throws a Leak.
void play_twins(const TwinCase& twin_case, Coverage& coverage, const Plant& plant = {});

}  // namespace tessera::test
