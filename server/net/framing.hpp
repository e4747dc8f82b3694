// WebSocket frames (RFC 6455), with no I/O.
//
// Beast's stream keeps about 3 KiB for each socket, makes a system call for each frame, and can neither send
// nor hand over a message that it has not compressed itself.
#pragma once

#include <cstdint>
#include <optional>
#include <span>
#include <string>
#include <string_view>
#include <variant>
#include <vector>

namespace tessera::net {

enum class Opcode : std::uint8_t { continuation = 0, text = 1, binary = 2, close = 8, ping = 9, pong = 10 };

enum class CloseCode : std::uint16_t {
  normal = 1000,
  going_away = 1001,
  protocol_error = 1002,
  unknown_data = 1003,
  bad_text = 1007,
  policy_error = 1008,
  too_big = 1009,
  try_again_later = 1013,
};

struct Frame {
  Opcode opcode{};
  std::string_view payload;
  bool compressed = false;
  bool last = true;  // Of its message.

  // What leads the payload, when a server sends it.
  std::string header() const;
};

std::string close_payload(CloseCode code);

// The bytes that one client has sent.
class Inbox {
 public:
  Inbox(std::size_t longest_message, bool may_compress)
      : longest_(longest_message), may_compress_(may_compress) {}

  // Pings and empty frames wait for no turn, so only this bounds the work that one read can bring.
  static constexpr std::size_t longest_read = 2048;

  // Keeps room for what is still unread, not for what a header promises. The last message does not outlast
  // it.
  void fit();
  std::size_t held_bytes() const { return bytes_.size(); }

  // Where more can be read to, once `next` has nothing.
  std::span<char> room();
  void fill(std::size_t count) { size_ += count; }

  // Nothing yet; a ping, a pong or a whole message, which lasts until the next call; or the code to close
  // with, because the client has closed or has broken the protocol.
  std::variant<std::monostate, Frame, CloseCode> next();

 private:
  bool allows(unsigned first, unsigned second) const;

  // The pieces of a message so far, then a gap, and from `read_` to `size_` what is still to be read.
  std::vector<char> bytes_;
  std::size_t joined_ = 0;
  std::size_t read_ = 0;
  std::size_t size_ = 0;
  std::size_t longest_;
  std::optional<std::uint8_t> begun_;  // The first byte of that message.
  bool may_compress_;
};

}  // namespace tessera::net
