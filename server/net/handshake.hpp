// The answer to a request for a WebSocket (RFC 6455, section 4.2, and RFC 7692, section 7.1).
#pragma once

#include "server/net/listener.hpp"
#include "server/net/pages.hpp"

namespace tessera::net {

// The page that refuses it, if it is not one that can be served.
std::optional<Page> why_no_handshake(const HttpRequest& upgrade);

// It offers compression, on terms that are served.
bool takes_compression(const HttpRequest& upgrade);

std::string handshake_answer(const HttpRequest& upgrade);

}  // namespace tessera::net
