// The fuzz targets. Each takes any bytes, and throws if the code under test breaks a promise.
#pragma once

#include <array>
#include <string_view>

namespace tessera::fuzz {

void frames(std::string_view input);
void requests(std::string_view input);
void games(std::string_view input);
void dice(std::string_view input);
void army_lists(std::string_view input);
void house_rules(std::string_view input);
void records(std::string_view input);

struct Target {
  std::string_view name;  // Also its folder under seeds/.
  void (*run)(std::string_view input);
};

inline constexpr std::array targets{Target{"frames", frames},    Target{"requests", requests},
                                    Target{"games", games},      Target{"dice", dice},
                                    Target{"lists", army_lists}, Target{"rulebooks", house_rules},
                                    Target{"records", records}};

}  // namespace tessera::fuzz
