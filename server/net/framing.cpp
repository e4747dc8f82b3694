#include "server/net/framing.hpp"

#include <algorithm>
#include <array>
#include <utility>

#include "protocol/text.hpp"

namespace tessera::net {
namespace {

// In a header's first byte.
constexpr unsigned last_bit = 0x80;
constexpr unsigned compressed_bit = 0x40;
constexpr unsigned reserved_bits = 0x30;
constexpr unsigned control_bit = 0x08;

// In its second. The two greatest lengths say that the true one follows.
constexpr unsigned masked_bit = 0x80;
constexpr unsigned two_bytes_follow = 126;
constexpr unsigned eight_bytes_follow = 127;

// Enough for an ordinary request. Most sockets are idle most of the time.
constexpr std::size_t kept_bytes = 128;
constexpr std::size_t longest_control_frame = 2 + 4 + 125;

Opcode opcode_in(unsigned first) { return static_cast<Opcode>(first & 0x0fU); }

std::size_t length_bytes(unsigned length) {
  return length == two_bytes_follow ? 2 : length == eight_bytes_follow ? 8 : 0;
}

std::uint64_t number_in(std::string_view high_first) {
  std::uint64_t number = 0;
  for (const unsigned char byte : high_first) number = number << 8U | byte;
  return number;
}

void add_number(std::string& out, std::uint64_t number, std::size_t bytes) {
  while (bytes-- > 0) out += static_cast<char>(number >> (8 * bytes));
}

CloseCode answer_to_close(std::string_view payload) {
  if (payload.empty()) return CloseCode::normal;
  const std::uint64_t code = number_in(payload.substr(0, 2));
  const bool may_be_sent =
      (code >= 1000 && code <= 1003) || (code >= 1007 && code <= 1014) || (code >= 3000 && code <= 4999);
  if (!may_be_sent) return CloseCode::protocol_error;
  return is_utf8(payload.substr(2)) ? static_cast<CloseCode>(code) : CloseCode::bad_text;
}

}  // namespace

std::string Frame::header() const {
  const std::size_t size = payload.size();
  const auto length = static_cast<unsigned>(size < two_bytes_follow ? size
                                            : size <= 0xffff        ? two_bytes_follow
                                                                    : eight_bytes_follow);
  const unsigned first =
      static_cast<unsigned>(opcode) | (last ? last_bit : 0) | (compressed ? compressed_bit : 0);
  std::string header;
  add_number(header, first << 8U | length, 2);
  add_number(header, size, length_bytes(length));
  return header;
}

std::string close_payload(CloseCode code) {
  std::string payload;
  add_number(payload, static_cast<std::uint16_t>(code), 2);
  return payload;
}

void Inbox::fit() {
  if (read_ > joined_) std::copy(bytes_.data() + read_, bytes_.data() + size_, bytes_.data() + joined_);
  size_ -= std::exchange(read_, joined_) - joined_;
  const std::size_t wanted = std::clamp(2 * size_, kept_bytes, longest_ + longest_control_frame + 1);
  if (size_ < bytes_.size() && bytes_.size() < 2 * wanted) return;
  std::vector<char> fitted(wanted);
  std::copy_n(bytes_.begin(), size_, fitted.begin());
  bytes_ = std::move(fitted);
}

std::span<char> Inbox::room() {
  fit();
  return std::span(bytes_).subspan(size_, std::min(longest_read, bytes_.size() - size_));
}

bool Inbox::allows(unsigned first, unsigned second) const {
  if ((first & reserved_bits) != 0 || (second & masked_bit) == 0) return false;
  const bool compressed = (first & compressed_bit) != 0;
  switch (opcode_in(first)) {
    case Opcode::text:
    case Opcode::binary:
      return !begun_ && (may_compress_ || !compressed);
    case Opcode::continuation:
      return begun_ && !compressed;
    case Opcode::close:
    case Opcode::ping:
    case Opcode::pong:
      return (first & last_bit) != 0 && !compressed && (second & ~masked_bit) < two_bytes_follow;
  }
  return false;
}

std::variant<std::monostate, Frame, CloseCode> Inbox::next() {
  while (size_ - read_ >= 2) {
    const std::string_view rest(bytes_.data() + read_, size_ - read_);
    const auto first = static_cast<std::uint8_t>(rest[0]);
    const auto second = static_cast<std::uint8_t>(rest[1]);
    if (!allows(first, second)) return CloseCode::protocol_error;

    std::array<char, 4> mask{};
    const std::size_t more = length_bytes(second & ~masked_bit);
    const std::size_t header = 2 + more + mask.size();
    if (rest.size() < header) break;
    const std::uint64_t length = more == 0 ? second & ~masked_bit : number_in(rest.substr(2, more));
    const bool is_control = (first & control_bit) != 0;
    if (!is_control && length > longest_ - joined_) return CloseCode::too_big;
    if (rest.size() - header < length) break;

    rest.copy(mask.data(), mask.size(), 2 + more);
    char* const payload = bytes_.data() + joined_;
    for (std::size_t i = 0; i < length; ++i) payload[i] = static_cast<char>(rest[header + i] ^ mask[i % 4]);
    read_ += header + length;
    if (opcode_in(first) == Opcode::close) return answer_to_close({payload, length});
    if (is_control) return Frame{opcode_in(first), {payload, length}};

    joined_ += length;
    const std::uint8_t opening = begun_.value_or(first);
    begun_ = opening;
    if ((first & last_bit) == 0) continue;
    begun_.reset();
    return Frame{
        opcode_in(opening), {bytes_.data(), std::exchange(joined_, 0)}, (opening & compressed_bit) != 0};
  }
  return {};
}

}  // namespace tessera::net
