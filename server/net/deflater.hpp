// Compresses an update that is much like the last one, for permessage-deflate (RFC 7692).
//
// zlib will not do: it keeps over 128 KiB for each socket to see a whole view. It also matches any three
// bytes, so an opponent who writes into the view and watches the sizes on the network could spell out a
// secret in it. This repeats only whole JSON values or members, and remembers each phrase of them by eight
// bytes.
#pragma once

#include <boost/intrusive/list.hpp>
#include <cstddef>
#include <cstdint>
#include <optional>
#include <string>
#include <string_view>
#include <vector>

namespace tessera::net {

class Deflater : public boost::intrusive::list_base_hook<> {
 public:
  // What a server's deflaters remember of their views. A view that is forgotten and recalled gives the very
  // bytes that it would have given, or a client could tell from them when a private action had made room.
  struct Memory {
    std::size_t most_bytes = std::size_t{768} * 1024;
    std::size_t bytes = 0;
    boost::intrusive::list<Deflater> oldest_first;

    // Forgets the oldest views, down to the bound. It must not come between a `recall` and the next view.
    void trim();
  };

  static constexpr std::size_t window_bytes = 32768;  // How far back the receiver remembers.
  static constexpr std::size_t longest_message = 56'000;

  explicit Deflater(Memory& memory) : memory_(memory) {}
  Deflater(const Deflater&) = delete;
  Deflater& operator=(const Deflater&) = delete;
  ~Deflater() { forget(); }

  // The payload of a compressed frame, or nothing if the message is better sent plain. Its view is what
  // follows `view_at`. Every payload must be sent, in order, and no other compressed one.
  std::optional<std::string> deflate(std::string_view json, std::size_t view_at);

  // If so, `recall` needs the last view before the next is sent. Given nothing, it starts afresh.
  bool has_forgotten() const { return has_view_ && !is_linked(); }
  void recall(std::string_view view);

 private:
  class Block;

  // What is remembered of a text that was sent.
  struct Sent {
    std::vector<std::uint64_t> marks;  // For each phrase: a hash, above its length.
    std::uint64_t start = 0;           // In all that has been compressed.
  };

  // Gives what to remember of the text.
  Sent encode(std::string_view text, bool is_view, const Sent& last, const Sent& other, Block& block);
  void keep_view(Sent sent);
  void forget();

  Memory& memory_;
  // Entries. A roll is most like the same player's last, though a card was played in between.
  Sent alone_;
  Sent alone_before_;
  Sent with_view_;
  Sent view_;
  std::uint64_t position_ = 0;
  bool has_view_ = false;
};

}  // namespace tessera::net
