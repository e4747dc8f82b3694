#pragma once

#include <cstdint>
#include <string>

namespace tessera {

// Milliseconds since 1970, UTC. Always passed in, so that a simulation can own the clock.
using UnixMillis = std::int64_t;

// "2026-03-14T09:26:53.589Z"
std::string rfc3339(UnixMillis time);

}  // namespace tessera
