// One blocking GET, of which only the status line is read.
#include "server/admin/health.hpp"

#include <fmt/core.h>
#include <netdb.h>
#include <sys/socket.h>
#include <unistd.h>

#include <memory>
#include <stdexcept>

#include "protocol/text.hpp"

namespace tessera::admin {
namespace {

using Addresses = std::unique_ptr<addrinfo, void (*)(addrinfo*)>;

Addresses resolve(const std::string& listen) {
  const std::size_t colon = listen.rfind(':');
  std::string host = listen.substr(0, colon);
  if (host.starts_with('[') && host.ends_with(']')) host = host.substr(1, host.size() - 2);
  // No host gives the loopback addresses, which is where a server on every address is asked.
  const bool anywhere = host.empty() || host == "0.0.0.0" || host == "::";
  addrinfo wanted{};
  wanted.ai_socktype = SOCK_STREAM;
  wanted.ai_flags = AI_NUMERICSERV;
  addrinfo* found = nullptr;
  if (colon == std::string::npos ||
      ::getaddrinfo(anywhere ? nullptr : host.c_str(), listen.c_str() + colon + 1, &wanted, &found) != 0)
    throw std::runtime_error(fmt::format("{} is not an address such as 127.0.0.1:8417.", in_quotes(listen)));
  return {found, ::freeaddrinfo};
}

// "HTTP/1.1 200", or empty if nothing answers.
std::string status_at(const addrinfo& address) {
  constexpr std::string_view request =
      "GET /healthz HTTP/1.1\r\nHost: localhost\r\nConnection: close\r\n\r\n";
  constexpr timeval patience{4, 0};
  const int socket = ::socket(address.ai_family, address.ai_socktype, address.ai_protocol);
  if (socket < 0) return "";
  ::setsockopt(socket, SOL_SOCKET, SO_SNDTIMEO, &patience, sizeof patience);
  ::setsockopt(socket, SOL_SOCKET, SO_RCVTIMEO, &patience, sizeof patience);
  std::string status = "HTTP/1.1 ???";
  const bool answered = ::connect(socket, address.ai_addr, address.ai_addrlen) == 0 &&
                        ::send(socket, request.data(), request.size(), MSG_NOSIGNAL) == std::ssize(request) &&
                        ::recv(socket, status.data(), status.size(), MSG_WAITALL) == std::ssize(status);
  ::close(socket);
  return answered ? status : "";
}

}  // namespace

void check_health(const std::string& listen) {
  const Addresses addresses = resolve(listen);
  for (const addrinfo* address = addresses.get(); address != nullptr; address = address->ai_next) {
    const std::string status = status_at(*address);
    if (status.ends_with(" 200")) return;
    if (!status.empty())
      throw std::runtime_error(
          fmt::format("The server at {} is not well: /healthz answered {}. Its log says why.", listen,
                      in_quotes(status)));
  }
  throw std::runtime_error(fmt::format("No server answers at {}.", listen));
}

}  // namespace tessera::admin
