// What the views and the corrections need to know of getting to the battle.
#pragma once

#include "server/rules/table.hpp"

namespace tessera::rules {

inline constexpr int largest_bid = 1'000'000;
inline constexpr int largest_break_point = 1000;
inline constexpr int largest_figure = 20;

// Refuses unless the clock is at that stop. `what` is the subject of the sentence.
Objection only_at(const Table& table, Phase phase, std::string_view what);

// The most that the next bid may be.
int highest_bid(const Table& table);

}  // namespace tessera::rules
