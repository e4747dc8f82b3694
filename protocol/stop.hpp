// A position of the clock, and its name on the wire. The rules know their order.
#pragma once

#include <optional>
#include <string>
#include <string_view>

#include "protocol/seat.hpp"

namespace tessera {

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

}  // namespace tessera
