// What the umpire can do alone, and the players only together.
#pragma once

#include "server/rules/table.hpp"

namespace tessera::rules {

Objection why_no_advance(const Table& table);
Objection why_no_rewind(const Table& table);

}  // namespace tessera::rules
