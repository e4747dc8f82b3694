#include "protocol/crypto.hpp"

// OpenSSL 3's own way to a digest allocates for each one, which costs more than hashing a short text.
#define OPENSSL_SUPPRESS_DEPRECATED
#include <openssl/crypto.h>
#include <openssl/evp.h>
#include <openssl/rand.h>
#include <openssl/sha.h>

#include <algorithm>
#include <cctype>
#include <cstring>
#include <stdexcept>

namespace tessera {
namespace {

void require(bool succeeded) {
  if (!succeeded) throw std::runtime_error("OpenSSL failed");
}

const unsigned char* bytes_of(std::string_view text) {
  return reinterpret_cast<const unsigned char*>(text.empty() ? "" : text.data());
}

template <std::size_t Size>
std::string_view as_text(const std::array<std::uint8_t, Size>& bytes) {
  return {reinterpret_cast<const char*>(bytes.data()), Size};
}

}  // namespace

Digest sha256(std::string_view bytes, std::string_view more) {
  SHA256_CTX context;
  Digest out{};
  require(SHA256_Init(&context) == 1 && SHA256_Update(&context, bytes.data(), bytes.size()) == 1 &&
          SHA256_Update(&context, more.data(), more.size()) == 1 && SHA256_Final(out.data(), &context) == 1);
  return out;
}

// RFC 2104.
Digest hmac_sha256(std::string_view key, std::string_view bytes) {
  if (key.size() > SHA256_CBLOCK) return hmac_sha256(as_text(sha256(key)), bytes);
  const auto keyed = [&](std::uint8_t pad, std::string_view text) {
    std::array<std::uint8_t, SHA256_CBLOCK> block{};
    std::memcpy(block.data(), bytes_of(key), key.size());
    for (std::uint8_t& byte : block) byte ^= pad;
    return sha256(as_text(block), text);
  };
  return keyed(0x5c, as_text(keyed(0x36, bytes)));
}

// Stored words were hashed with these costs, so they cannot change.
Digest slow_hash(std::string_view secret, std::string_view salt) {
  constexpr std::uint64_t blocks = 16384;
  constexpr std::uint64_t block_size = 8;
  constexpr std::uint64_t passes = 5;
  Digest out{};
  require(EVP_PBE_scrypt(secret.data(), secret.size(), bytes_of(salt), salt.size(), blocks, block_size,
                         passes, 0, out.data(), out.size()) == 1);
  return out;
}

std::uint64_t short_hash(std::string_view bytes, std::string_view more) {
  const Digest digest = sha256(bytes, more);
  std::uint64_t hash = 0;
  for (std::size_t i = 0; i < sizeof hash; ++i) hash = hash << 8U | digest[i];
  return hash;
}

HexDigits hex_digits(const Digest& digest) {
  const auto digit = [](unsigned value) { return static_cast<char>(value + (value < 10 ? '0' : 'a' - 10)); };
  HexDigits out;
  for (std::size_t i = 0; i < digest.size(); ++i) {
    out.digits[2 * i] = digit(digest[i] >> 4U);
    out.digits[2 * i + 1] = digit(digest[i] & 15U);
  }
  return out;
}

bool is_hex(std::string_view text, std::size_t length) {
  return text.size() == length &&
         std::all_of(text.begin(), text.end(), [](unsigned char c) { return std::isxdigit(c) != 0; });
}

bool same_secret(std::string_view a, std::string_view b) {
  return a.size() == b.size() && CRYPTO_memcmp(bytes_of(a), bytes_of(b), a.size()) == 0;
}

std::string random_hex() {
  Digest bytes{};
  require(RAND_bytes(bytes.data(), static_cast<int>(bytes.size())) == 1);
  return hex(bytes);
}

}  // namespace tessera
