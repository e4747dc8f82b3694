// Whole games played by the random player, for tests of what must hold in any game.
#pragma once

#include "tests/support/random_player.hpp"
#include "tests/support/table.hpp"

namespace tessera::test {

inline constexpr std::array categories{"manoeuvres", "adjustments",  "terrain",
                                       "generals",   "late-arrival", "quality"};

// How many times a property test is repeated with new seeds: TESSERA_ROUNDS, or 1.
int rounds();

// The fields of a `create`. Most have a scenario, because most games left to the dice have no chit.
Json random_create(RandomPlayer& player);

// A player, or now and then the umpire if there is one.
Seat random_seat(const Table& table, RandomPlayer& player);

// Sends a request and, if it hands out a new invite, takes that seat again.
Reply send_and_reseat(Table& table, Seat seat, const Json& request);

// Makes up to `moves` legal moves. It stops early if the game ends.
void play_at_random(Table& table, RandomPlayer& player, int moves);

}  // namespace tessera::test
