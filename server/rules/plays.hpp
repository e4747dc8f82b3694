// Playing a chit, at its holder's word or from a seal.
#pragma once

#include "server/rules/options.hpp"

namespace tessera::rules {

// Checks the window and the choices, then adds the play and all that follows from it.
Objection play_option(Draft& draft, const Holding& option, const Choices& given, std::optional<int> report,
                      bool sealed);

}  // namespace tessera::rules
