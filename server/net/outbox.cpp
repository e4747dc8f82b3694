#include "server/net/outbox.hpp"

#include <algorithm>

namespace tessera::net {
namespace {

// When an address's outboxes together hold this much, each has room only for ordinary play.
constexpr std::size_t crowded_bytes = std::size_t{24} * 1024 * 1024;
constexpr std::size_t crowded_bound = std::size_t{32} * 1024;

// An update is often followed by an answer.
constexpr std::size_t answer_bytes = 96;

}  // namespace

bool Outbox::add(std::string_view start, std::string_view rest) {
  const std::size_t size = start.size() + rest.size();
  largest_frame_ = std::max(largest_frame_, size);
  const std::size_t bound = total_ > crowded_bytes ? crowded_bound : bound_ + largest_frame_;
  if (waiting().size() + size > bound) return false;
  if (bytes_.empty()) bytes_.reserve(size + answer_bytes);
  bytes_.append(start).append(rest);
  total_ += size;
  return true;
}

void Outbox::remove(std::size_t count) {
  total_ -= count;
  sent_ += count;
  if (sent_ < bytes_.size() / 2) return;
  bytes_.erase(0, sent_);
  sent_ = 0;
  if (!bytes_.empty()) return;
  largest_frame_ = 0;
  bytes_.shrink_to_fit();  // Most sockets are idle most of the time.
}

}  // namespace tessera::net
