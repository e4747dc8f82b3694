// Frames, by the examples of RFC 6455 (section 5.7) and RFC 7692 (section 7.2.3).
#include "server/net/framing.hpp"

#include <doctest/doctest.h>

#include <random>

#include "server/net/inflater.hpp"

namespace tessera::net {
namespace {

using namespace std::string_literals;
using Heard = std::vector<std::string>;

constexpr std::size_t longest = 70'000;

// With the bytes coming `step` at a time.
Heard heard(std::string_view bytes, std::size_t step = longest, bool may_compress = false) {
  Inbox inbox(longest, may_compress);
  for (Heard all;;) {
    const auto next = inbox.next();
    if (const auto* frame = std::get_if<Frame>(&next)) {
      all.push_back(std::to_string(static_cast<int>(frame->opcode)) + (frame->compressed ? "z " : " ") +
                    std::string(frame->payload));
    } else if (const auto* code = std::get_if<CloseCode>(&next)) {
      all.push_back(std::to_string(static_cast<int>(*code)));
      return all;
    } else if (bytes.empty()) {
      return all;
    } else {
      const std::span room = inbox.room();
      REQUIRE(!room.empty());
      REQUIRE(room.size() <= Inbox::longest_read);
      REQUIRE(inbox.held_bytes() <= longest + 256);
      const std::size_t size = bytes.copy(room.data(), std::min(step, room.size()));
      inbox.fill(size);
      bytes.remove_prefix(size);
    }
  }
}

std::string from_client(const Frame& frame) {
  const std::string mask = "\x37\xfa\x21\x3d";
  std::string bytes = frame.header() + mask;
  bytes[1] |= '\x80';
  for (std::size_t i = 0; i < frame.payload.size(); ++i)
    bytes += static_cast<char>(frame.payload[i] ^ mask[i % 4]);
  return bytes;
}

TEST_CASE("a header gives the length in the fewest bytes") {
  CHECK(Frame{Opcode::text, "Hello"}.header() == "\x81\x05");
  CHECK(Frame{Opcode::text, "Hel", false, false}.header() == "\x01\x03");
  CHECK(Frame{Opcode::continuation, "lo"}.header() == "\x80\x02");
  CHECK(Frame{Opcode::text, "1234567", true}.header() == "\xc1\x07");
  CHECK(Frame{Opcode::binary, std::string(125, ' ')}.header() == "\x82\x7d");
  CHECK(Frame{Opcode::binary, std::string(256, ' ')}.header() == "\x82\x7e\x01\x00"s);
  CHECK(Frame{Opcode::binary, std::string(65535, ' ')}.header() == "\x82\x7e\xff\xff");
  CHECK(Frame{Opcode::binary, std::string(65536, ' ')}.header() == "\x82\x7f\0\0\0\0\0\x01\0\0"s);
}

TEST_CASE("a client's frames are unmasked, and inflated") {
  CHECK(heard("\x81\x85\x37\xfa\x21\x3d\x7f\x9f\x4d\x51\x58") == Heard{"1 Hello"});
  CHECK(heard("\x8a\x85\x37\xfa\x21\x3d\x7f\x9f\x4d\x51\x58") == Heard{"10 Hello"});
  CHECK(heard(from_client({Opcode::text, "Hello", true}), 1, true) == Heard{"1z Hello"});
  CHECK(inflated("\xf2\x48\xcd\xc9\xc9\x07\x00"s, 100) == "Hello");
  CHECK(inflated("\xf2\x48\xcd\xc9\xc9\x07\x00"s, 4) == "Hell");
}

TEST_CASE("a frame that breaks the protocol closes with 1002") {
  const std::string begun = from_client({Opcode::text, "Hel", false, false});
  for (const std::string& bytes :
       {"\x81\x05Hello"s, "\xa1\x80\0\0\0\0"s, "\x83\x80\0\0\0\0"s, from_client({Opcode::text, "a", true}),
        from_client({Opcode::continuation, "lo"}), begun + begun,
        from_client({Opcode::ping, "", false, false}), from_client({Opcode::ping, std::string(126, ' ')}),
        from_client({Opcode::close, "\x03"}), from_client({Opcode::close, "\x03\xed"})}) {
    CAPTURE(bytes);
    CHECK(heard(bytes) == Heard{"1002"});
  }
}

TEST_CASE("a close is answered with its own code, if its reason is text") {
  CHECK(heard(from_client({Opcode::close})) == Heard{"1000"});
  CHECK(heard(from_client({Opcode::close, "\x03\xe9gone"})) == Heard{"1001"});
  CHECK(heard(from_client({Opcode::close, "\x03\xe8\xff"})) == Heard{"1007"});
}

TEST_CASE("a message that is too long is refused from its header alone") {
  CHECK(heard("\x81\xff\xff\xff\xff\xff\xff\xff\xff\xff\0\0\0\0"s) == Heard{"1009"});
  const std::string all(longest, ' ');
  CHECK(heard(from_client({Opcode::text, all})) == Heard{"1 " + all});
  CHECK(heard(from_client({Opcode::text, all, false, false}) + "\x80\x81\0\0\0\0"s) == Heard{"1009"});
}

TEST_CASE("a ping still has room behind the longest unfinished message") {
  const std::string all(longest, ' ');
  const std::string ping(125, '!');
  CHECK(heard(from_client({Opcode::text, all, false, false}) + from_client({Opcode::ping, ping}) +
              from_client({Opcode::continuation})) == Heard{"9 " + ping, "1 " + all});
}

TEST_CASE("a long message's room is given back before it is answered") {
  const std::string bytes = from_client({Opcode::text, std::string(longest, ' ')});
  Inbox inbox(longest, false);
  for (std::size_t at = 0; std::holds_alternative<std::monostate>(inbox.next());) {
    const std::span room = inbox.room();
    const std::size_t size = bytes.copy(room.data(), room.size(), at);
    inbox.fill(size);
    at += size;
  }
  inbox.fit();
  CHECK(inbox.held_bytes() <= 128);
}

TEST_CASE("messages come out whole, however they are cut into frames and packets, with pings between") {
  for (unsigned seed = 1; seed <= 40; ++seed) {
    CAPTURE(seed);
    std::mt19937 random(seed);
    std::string bytes;
    Heard expected;
    for (int messages = 0; messages < 8; ++messages) {
      std::string message = "1 ";
      for (std::size_t pieces = 1 + random() % 4, piece = 0; piece < pieces; ++piece) {
        std::string text(random() % 3 == 0 ? random() % 600 : random() % 5, ' ');
        for (char& byte : text) byte = static_cast<char>(random());
        if (random() % 3 == 0) {
          bytes += from_client({Opcode::ping, text.substr(0, 125)});
          expected.push_back("9 " + text.substr(0, 125));
        }
        bytes +=
            from_client({piece == 0 ? Opcode::text : Opcode::continuation, text, false, piece + 1 == pieces});
        message += text;
      }
      expected.push_back(message);
    }
    CHECK(heard(bytes, seed % 2 == 0 ? seed / 2 : seed * seed) == expected);
  }
}

}  // namespace
}  // namespace tessera::net
