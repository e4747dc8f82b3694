// What a host can set about the network.
#pragma once

#include <cstddef>
#include <string>
#include <vector>

namespace tessera::net {

struct Settings {
  std::string listen = "127.0.0.1:8417";
  std::string public_url;
  std::vector<std::string> trusted_proxies;  // Addresses, or ranges such as 10.0.0.0/8.
  std::size_t connections = 20000;
  std::size_t connections_an_address = 200;  // 0 for no limit.
  std::size_t outbox_kib = 1024;
  double handshake_seconds = 15;
  double ping_seconds = 20;
};

}  // namespace tessera::net
