// The ways to enter an army: typed in short, read from a file, or pasted. The server reads the lists.
#pragma once

#include "client-cli/table.hpp"
#include "client-cli/words.hpp"

namespace tessera::cli {

Objection enter_army(Console& console, Table& table, const Node& action, Words words);
Objection enter_pasted_army(Console& console, Table& table, const Node& action, const std::string& list);

}  // namespace tessera::cli
