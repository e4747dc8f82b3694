// Reads a client's compressed messages (RFC 7692). A browser that takes compressed messages also sends them.
#pragma once

#include <optional>
#include <string>
#include <string_view>

namespace tessera::net {

// Gives no more than `most` bytes, and nothing if the data is damaged. All sockets share one zlib stream.
std::optional<std::string> inflated(std::string_view payload, std::size_t most);

}  // namespace tessera::net
