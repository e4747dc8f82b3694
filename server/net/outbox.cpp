#include "server/net/outbox.hpp"

#include <algorithm>

namespace tessera::net {
namespace {

// When all outboxes together hold this much, none is let past its bound.
constexpr std::size_t crowded_bytes = std::size_t{256} * 1024 * 1024;

// Enough for a roll and its answer, so that ordinary play allocates nothing and an idle socket holds little.
constexpr std::size_t kept_bytes = 1024;

}  // namespace

void Outbox::expect_frame(std::size_t size) {
  if (total_ < crowded_bytes) largest_frame_ = std::max(largest_frame_, size);
}

bool Outbox::add(std::string_view bytes) {
  if (waiting().size() + bytes.size() > bound_ + largest_frame_) return false;
  bytes_ += bytes;
  total_ += bytes.size();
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
  if (bytes_.capacity() > kept_bytes) bytes_.shrink_to_fit();
}

}  // namespace tessera::net
