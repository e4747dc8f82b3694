// Stage 4: which armies get a chit, of which category, and whether there is weather.
#pragma once

#include "server/rules/draft.hpp"

namespace tessera::rules {

ev::Stage4Rolled roll_stage4(const Rulebook& book, const std::optional<PublicScenario>& scenario,
                             const DiceSource& dice);

}  // namespace tessera::rules
