// Settles what no line can say alone: whether a bare name is a unit, and what its number means.
#pragma once

#include <string>
#include <vector>

#include "server/lists/item.hpp"
#include "server/lists/terms.hpp"

namespace tessera::lists {

// Afterwards no item is unmarked, and each unit's number is its count.
Objection settle_doubts(const Dialect& dialect, Items& items, std::vector<std::string>& notes);

}  // namespace tessera::lists
