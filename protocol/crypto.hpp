// The few things that Tessera asks of OpenSSL.
#pragma once

#include <array>
#include <cstddef>
#include <cstdint>
#include <functional>
#include <string>
#include <string_view>

namespace tessera {

using Digest = std::array<std::uint8_t, 32>;

// Of the two run together.
Digest sha256(std::string_view bytes, std::string_view more = {});
Digest hmac_sha256(std::string_view key, std::string_view bytes);

// scrypt, for a secret that a person chose. It takes 16 MiB and about a quarter of a second.
Digest slow_hash(std::string_view secret, std::string_view salt);

// The first 8 bytes of the SHA-256, the same on every machine.
std::uint64_t short_hash(std::string_view bytes, std::string_view more = {});

// Lower-case hex.
struct HexDigits {
  std::array<char, 64> digits{};
  operator std::string_view() const { return {digits.data(), digits.size()}; }
};
HexDigits hex_digits(const Digest& digest);
inline std::string hex(const Digest& digest) { return std::string(hex_digits(digest)); }
bool is_hex(std::string_view text, std::size_t length);

// Takes the same time wherever the two differ.
bool same_secret(std::string_view a, std::string_view b);

// 32 bytes from the system's generator, as 64 hex digits.
std::string random_hex();

// Gives 64 hex digits a call. Tests and simulations pass a seeded one in place of `random_hex`.
using RandomSource = std::function<std::string()>;

}  // namespace tessera
