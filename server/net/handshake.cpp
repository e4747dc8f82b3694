#include "server/net/handshake.hpp"

#include <fmt/core.h>
#include <openssl/evp.h>
#include <openssl/sha.h>

#include <algorithm>
#include <array>
#include <boost/beast/http/rfc7230.hpp>
#include <boost/beast/websocket/rfc6455.hpp>

namespace tessera::net {
namespace {

using beast::http::field;

std::string proof_for(std::string_view key) {
  const std::string text = std::string(key) + "258EAFA5-E914-47DA-95CA-C5AB0DC85B11";
  std::array<unsigned char, SHA_DIGEST_LENGTH> digest{};
  SHA1(reinterpret_cast<const unsigned char*>(text.data()), text.size(), digest.data());
  std::array<unsigned char, 2 * digest.size()> base64{};
  return {base64.begin(), base64.begin() + EVP_EncodeBlock(base64.data(), digest.data(), digest.size())};
}

}  // namespace

std::optional<Page> why_no_handshake(const HttpRequest& upgrade) {
  constexpr std::size_t key_length = 24;  // Sixteen bytes, in base64.
  const auto lacks = [&](field name) { return upgrade[name].empty(); };
  if (!beast::websocket::is_upgrade(upgrade) || lacks(field::host) ||
      upgrade[field::sec_websocket_key].size() != key_length || lacks(field::sec_websocket_version)) {
    return plain_page(400,
                      "A WebSocket needs a GET over HTTP/1.1, with Host, Upgrade, Connection, "
                      "a Sec-WebSocket-Key of 16 bytes and Sec-WebSocket-Version.");
  }
  if (upgrade[field::sec_websocket_version] == "13") return std::nullopt;
  Page page = plain_page(426, "Only version 13 of WebSocket is served.");
  page.headers.emplace_back("Sec-WebSocket-Version", "13");
  return page;
}

bool takes_compression(const HttpRequest& upgrade) {
  // Any other parameter would hold the server to less than its whole window.
  const auto is_plain = [](const auto& parameter) {
    return parameter.first == "client_max_window_bits" || parameter.first == "client_no_context_takeover";
  };
  const beast::http::ext_list offers(upgrade[field::sec_websocket_extensions]);
  return std::any_of(offers.begin(), offers.end(), [&](const auto& offer) {
    return offer.first == "permessage-deflate" &&
           std::all_of(offer.second.begin(), offer.second.end(), is_plain);
  });
}

std::string handshake_answer(const HttpRequest& upgrade) {
  return fmt::format(
      "HTTP/1.1 101 Switching Protocols\r\nServer: Tessera\r\nUpgrade: websocket\r\nConnection: Upgrade\r\n"
      "Sec-WebSocket-Accept: {}\r\n{}\r\n",
      proof_for(upgrade[field::sec_websocket_key]),
      takes_compression(upgrade)
          ? "Sec-WebSocket-Extensions: permessage-deflate; client_no_context_takeover\r\n"
          : "");
}

}  // namespace tessera::net
