// What owned territories give an army, and whether an army keeps to it.
//
// `rules` is the territory aid's state. An `army` is one player's part of it: "points", a count for each
// territory, "legendary", and "groups", each with the "territory" whose benefit it has.
#pragma once

#include "server/aids/kit.hpp"

namespace tessera::aids::benefits {

extern const Lines territories;
extern const Lines troop_types;

struct Benefit {
  std::string gives;  // "nothing", "points", "base", "quality", "armour" or "other".
  bool stacks = false;
  Lines types;  // Empty for any.
  bool needs_shooting = false;
  int points = 0;
  std::string text;
};

Benefit benefit_of(Fields rules, std::string_view territory);
std::string described(const Benefit& benefit);
bool is_for_a_group(const Benefit& benefit);

// How many more groups can have the territory's benefit. Negative if too many have it.
int left(Fields rules, Fields army, const std::string& territory);

int points(Fields rules, Fields army);
int bases(Fields rules, Fields group);

// Each is a sentence on what is wrong, or empty.
std::string overdrawn(Fields rules, Fields army, const std::string& territory);
std::string misfit(Fields rules, Fields group);

// Everything that keeps the army from being legal, groups that are still too small among it.
Lines faults(Fields rules, Fields army);

Lines army_lines(Fields rules, Fields army);

}  // namespace tessera::aids::benefits
