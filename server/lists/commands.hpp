// Gathers a list's generals, and works out which of them commands each unit.
#pragma once

#include <string>
#include <vector>

#include "server/lists/item.hpp"
#include "server/lists/terms.hpp"

namespace tessera::lists {

// The generals, the C-in-C first. Names his general in each unit, where the list shows who that is.
Result<std::vector<General>> gather_commands(const Dialect& dialect, Items& items,
                                             std::vector<std::string>& notes);

}  // namespace tessera::lists
