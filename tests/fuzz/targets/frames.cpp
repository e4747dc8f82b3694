// The first thing that a stranger's bytes reach.
#include <vector>

#include "server/net/framing.hpp"
#include "server/net/inflater.hpp"
#include "tests/fuzz/targets/promises.hpp"
#include "tests/fuzz/targets/targets.hpp"

namespace tessera::fuzz {
namespace {

constexpr std::size_t longest_message = 300;

std::vector<std::string> frames_in(std::string_view bytes, std::size_t packet) {
  net::Inbox inbox(longest_message, true);
  for (std::vector<std::string> all;;) {
    const auto next = inbox.next();
    if (const auto* frame = std::get_if<net::Frame>(&next)) {
      const auto text = frame->compressed ? net::inflated(frame->payload, longest_message).value_or("")
                                          : std::string(frame->payload);
      expect(text.size() <= longest_message, "a message is within the limit");
      all.push_back(frame->header() + text);
    } else if (const auto* code = std::get_if<net::CloseCode>(&next)) {
      all.push_back(net::close_payload(*code));
      return all;
    } else if (bytes.empty()) {
      return all;
    } else {
      const std::span room = inbox.room();
      expect(!room.empty() && inbox.held_bytes() <= 2 * longest_message,
             "there is room to read, within bounds");
      const std::size_t size = bytes.copy(room.data(), std::min(packet, room.size()));
      inbox.fill(size);
      bytes.remove_prefix(size);
    }
  }
}

}  // namespace

void frames(std::string_view input) {
  expect(frames_in(input, 1) == frames_in(input, input.size()), "the packets' sizes make no difference");
}

}  // namespace tessera::fuzz
