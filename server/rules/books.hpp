// The books of the battle: what is in force, and the reminder that opens each turn. All of it is public.
#pragma once

#include "server/rules/mechanisms/mechanics.hpp"

namespace tessera::rules {

struct InForce {
  Active active;
  Standing standing;
};

std::vector<InForce> in_force(const Table& table);

// The total change to moves, if there is any.
std::optional<std::string> moves_line(const Table& table);

// Adds nothing if nothing applies.
void remind(Draft& draft);

}  // namespace tessera::rules
