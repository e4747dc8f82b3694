// A queue in which addresses take turns, so that what one of them sends never stands in front of another's.
#pragma once

#include <list>
#include <map>
#include <string>
#include <utility>

namespace tessera::net {

inline bool is_bulky(std::size_t bytes) { return bytes > 4096; }

// An address has a second line for its bulky work, so that this holds up no roll even from the same house.
inline std::string line_for(const std::string& address, std::size_t bytes) {
  return is_bulky(bytes) ? address + '+' : address;
}

template <class Item>
class FairQueue {
 public:
  bool empty() const { return order_.empty(); }
  std::size_t size() const { return size_; }

  void push(const std::string& address, Item item) {
    const auto [line, is_new] = lines_.try_emplace(address);
    if (is_new) order_.push_back(line);
    line->second.push_back(std::move(item));
    ++size_;
  }

  Item pop() {
    const auto line = order_.front();
    Item item = std::move(line->second.front());
    line->second.pop_front();
    --size_;
    if (line->second.empty()) {
      lines_.erase(line);
      order_.pop_front();
    } else {
      order_.splice(order_.end(), order_, order_.begin());
    }
    return item;
  }

 private:
  using Lines = std::map<std::string, std::list<Item>>;
  Lines lines_;
  std::list<typename Lines::iterator> order_;
  std::size_t size_ = 0;
};

}  // namespace tessera::net
