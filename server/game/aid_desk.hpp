// Runs the table aids inside a draft, with the game's dice and log.
#pragma once

#include "server/rules/draft.hpp"

namespace tessera::game {

// Gives the members of the answer.
Result<RawJson> use_aid(rules::Draft& draft, Seat seat, const cmd::UseAid& command);

// Closes and opens turns for each aid, if the draft has taken the clock further than it has been.
void turn_aids(rules::Draft& draft);

}  // namespace tessera::game
