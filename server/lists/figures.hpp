// Reads the totals and the break point that a list states.
#pragma once

#include <optional>
#include <string_view>

#include "server/lists/item.hpp"

namespace tessera::lists {

// The figures of a line such as "Total: 21 units" or "Break point 7"; nothing for any other line.
std::optional<Items> read_figures(int line, std::string_view text);

}  // namespace tessera::lists
