// The bytes that wait for one socket, with a bound, so that a slow reader costs only so much.
#pragma once

#include <cstddef>
#include <string>
#include <string_view>

namespace tessera::net {

class Outbox {
 public:
  // `total` counts the bytes in all the outboxes of one address.
  Outbox(std::size_t bound, std::size_t& total) : bound_(bound), total_(total) {}
  Outbox(const Outbox&) = delete;
  Outbox& operator=(const Outbox&) = delete;
  ~Outbox() { total_ -= waiting().size(); }

  // A frame, in two parts. False, with nothing added, if it does not fit. One at a time may be larger than
  // the bound.
  bool add(std::string_view start, std::string_view rest);

  std::string_view waiting() const { return std::string_view(bytes_).substr(sent_); }
  void remove(std::size_t count);

  bool congested() const { return waiting().size() > bound_ / 8; }

 private:
  std::size_t bound_;
  std::size_t& total_;
  std::string bytes_;
  std::size_t sent_ = 0;
  std::size_t largest_frame_ = 0;  // Since it was last empty.
};

}  // namespace tessera::net
