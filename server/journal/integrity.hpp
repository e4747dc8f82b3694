// How both stores notice a damaged commit, or a database that a later version wrote.
#pragma once

#include <cstdint>
#include <string_view>

#include "server/journal/store.hpp"

namespace tessera::journal {

// CRC-32 of a commit and its place, so that a sound commit in the wrong place is noticed too.
std::int64_t checksum(std::string_view game, std::uint64_t sequence, std::string_view bytes);

StoreError damaged_commit(std::uint64_t sequence);

// Throws if this version cannot read the format.
void check_format(std::int64_t format);

}  // namespace tessera::journal
