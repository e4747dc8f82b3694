// Builds the army from a list's settled items, and checks it against the totals that the list states.
#pragma once

#include <string>
#include <vector>

#include "server/lists/item.hpp"
#include "server/lists/terms.hpp"

namespace tessera::lists {

Result<ArmyList> muster(const Dialect& dialect, Items items, std::vector<std::string>& notes);

}  // namespace tessera::lists
