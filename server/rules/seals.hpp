// Sealed plays, which only their owner and the umpire see until they fire.
#pragma once

#include "server/rules/options.hpp"

namespace tessera::rules {

// The last stop of the option's window, if it closes for good and lies ahead.
std::optional<Stop> default_firing(const Holding& option);

// The stops ahead at which it could be set to fire, looking a few turns on.
std::vector<Stop> firing_stops(const Holding& option);

// Plays what was sealed for the stop just entered, the attacker's first. True if anything fired.
bool fire_seals(Draft& draft);

// Tells each holder what he lost by the clock's move from `from`, and drops seals that can no longer fire.
void note_lapses(Draft& draft, const Stop& from);

}  // namespace tessera::rules
