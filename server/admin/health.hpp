// Asks a running server how it is, so that a container needs no HTTP client for its health check.
#pragma once

#include <string>

namespace tessera::admin {

// `listen` is the server's HOST:PORT. Throws unless /healthz answers 200 within a few seconds.
void check_health(const std::string& listen);

}  // namespace tessera::admin
