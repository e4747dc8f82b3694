// Reads a line that stands under no header: typed text, or cells pasted without their headings.
#pragma once

#include <string_view>

#include "server/lists/item.hpp"
#include "server/lists/terms.hpp"

namespace tessera::lists {

// One line may give several items: "Scipio (Brilliant): 4 Hastati, 2 Triarii".
Result<Items> read_typed(const Dialect& dialect, int line, std::string_view text);

}  // namespace tessera::lists
