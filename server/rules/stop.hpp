// A position of the clock. clock.hpp knows their order.
#pragma once

#include <optional>
#include <string>
#include <string_view>

#include "protocol/seat.hpp"

namespace tessera::rules {

enum class Phase : std::uint8_t {
  lobby,
  bidding,
  armies,
  terrain_start,
  terrain,
  terrain_done,
  before_deployment,
  deployment,
  units_deployed,
  after_deployment,
  turn_start,
  turn,
  ended,
};
constexpr auto names_of(Phase /*tag*/) {
  return name_list("lobby", "bidding", "armies", "terrain-start", "terrain", "terrain-done",
                   "before-deployment", "deployment", "units-deployed", "after-deployment", "turn-start",
                   "turn", "ended");
}

struct Stop {
  Phase phase = Phase::lobby;
  int turn = 0;
  std::optional<Army> army;  // Whose turn, where each army has its own.

  bool in_battle() const { return phase == Phase::turn_start || phase == Phase::turn; }
  bool operator==(const Stop&) const = default;
};

// "turn-start:2:roman"
std::string to_string(const Stop& stop);
std::optional<Stop> parse_stop(std::string_view text);
bool from_text(std::string_view text, Stop& out);

// "the start of Roman turn 2", to follow "at".
std::string stop_phrase(const Stop& stop);

// "Start of Roman turn 2"
std::string stop_label(const Stop& stop);

}  // namespace tessera::rules
