// Reads one row of a table by its header.
#pragma once

#include "server/lists/columns.hpp"
#include "server/lists/describe.hpp"
#include "server/lists/item.hpp"

namespace tessera::lists {

Result<Items> read_row(const Dialect& dialect, const Header& header, int line, const Texts& cells);

}  // namespace tessera::lists
