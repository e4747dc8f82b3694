// A game's log: entries as they were shown, each linked to the last public one, and numbered for each seat.
#pragma once

#include <memory>

#include "protocol/frames.hpp"
#include "protocol/time.hpp"

namespace tessera::views {
struct Line;
}

namespace tessera::game {

struct Facts;

// All that one command changed.
struct Commit {
  std::string bytes;  // It holds secrets: store it, never log it.
  std::shared_ptr<const Facts> facts;

  // These stay when the bytes are handed to the store.
  std::size_t size = bytes.size();
  std::size_t hash = std::hash<std::string>()(bytes);
};

// Refuses bytes that are damaged or of a newer format, and says which.
Result<Commit> read_commit(std::string bytes);

// The digest of the rulebook that a game's first commit names; refuses any other commit.
Result<std::string> rulebook_digest(const Commit& first);

struct Entry {
  static constexpr std::size_t least_bytes = 80;

  Audience audience = Audience::everyone();
  std::string json;   // All but its number. The link comes last.
  Each<Seat, int> n;  // Its number for each seat of the audience.

  std::string_view link() const { return std::string_view(json).substr(json.size() - 66, 64); }

  // Appends the entry as `seat` sees it.
  void write(Seat seat, std::string& out) const;
};

// How far the log has come.
class LogEnd {
 public:
  // The entries that these lines would be, if they came next.
  std::vector<Entry> link(std::vector<views::Line> lines) const;

  // Numbers them, and moves on past them.
  void append(std::vector<Entry>& entries);

  int count(Seat seat) const { return counts_[seat]; }
  const std::string& public_link() const { return public_link_; }
  const std::string& last_link(Seat seat) const {
    return private_links_[seat].empty() ? public_link_ : private_links_[seat];
  }

 private:
  Each<Seat, int> counts_;
  std::string public_link_;
  Each<Seat, std::string> private_links_;  // Empty unless the seat's last entry is a private one.
};

}  // namespace tessera::game
