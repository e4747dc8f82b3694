// The list of aids, in the order that the catalog shows them.
#include "server/aids/kit.hpp"

namespace tessera::aids {

// Each is defined in the file of its name.
Design movement();

const std::vector<const Aid*>& all_aids() {
  static const std::vector<DesignedAid> aids{DesignedAid(movement())};
  static const auto pointers = [] {
    std::vector<const Aid*> all;
    all.reserve(aids.size());
    for (const Aid& aid : aids) all.push_back(&aid);
    return all;
  }();
  return pointers;
}

const Aid* find_aid(std::string_view id) {
  for (const Aid* aid : all_aids()) {
    if (aid->id() == id) return aid;
  }
  return nullptr;
}

}  // namespace tessera::aids
