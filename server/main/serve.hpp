// Wires the store, the application and the network together.
#pragma once

#include "server/main/options.hpp"

namespace tessera::server {

// Returns after SIGINT or SIGTERM. Throws, with a message for the host, if it cannot start.
void serve(const Options& options);

}  // namespace tessera::server
