// The list of aids, in the order that the catalog shows them.
#include "server/aids/kit.hpp"

namespace tessera::aids {

// Each is defined in the file of its name.
Design movement();
Design territory();
Design efs_weather();
Design bitter_cold();
Design naval_umpire();
Design card_weather();
Design campaign_seasons();
Design sea_state();
Design rain_delay();
Design sighting();
Design sailing_wind();

const std::vector<const Aid*>& all_aids() {
  static const std::vector<DesignedAid> aids = [] {
    const auto designs = {movement(),     territory(),    efs_weather(),      bitter_cold(),
                          naval_umpire(), card_weather(), campaign_seasons(), sea_state(),
                          rain_delay(),   sighting(),     sailing_wind()};
    return std::vector<DesignedAid>(designs.begin(), designs.end());
  }();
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
