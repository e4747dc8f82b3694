// Dice that anyone can derive again, and the commitments that fix them. docs/fair-dice.md has the scheme.
#pragma once

#include <boost/describe/class.hpp>
#include <string>
#include <string_view>
#include <vector>

#include "protocol/result.hpp"

namespace tessera {

// What a player asks for: "2d6", "d10+1".
struct DiceSpec {
  int count = 1;
  int sides = 6;
  int modifier = 0;
};
BOOST_DESCRIBE_STRUCT(DiceSpec, (), (count, sides, modifier))

Result<DiceSpec> parse_dice(std::string_view text);
std::string to_string(const DiceSpec& spec);

// Like dice thrown together. The label says what they were for and fixes how they fall.
struct Throw {
  std::string label;
  int sides = 6;
  std::vector<int> faces;

  int total() const;
};
BOOST_DESCRIBE_STRUCT(Throw, (), (label, sides, faces))

// All three are 64 hex digits, and are hashed as that text.
struct DiceKey {
  std::string_view seed;
  std::string_view entropy1;
  std::string_view entropy2;
};

Throw derive(const DiceKey& key, std::string label, int count, int sides);

// The label of the game's Nth roll, from 1, among those that no rule names.
std::string roll_label(int number);

// Binds `content` without showing it. A seed is its own salt, with no content.
std::string commitment(std::string_view kind, std::string_view salt, std::string_view content = {});

// The content of a plan's commitment.
std::string plan_content(const std::vector<std::string>& off_table_generals,
                         const std::vector<std::string>& items);

// An entry's link in the log's hash chain. `canonical` is its compact JSON, with sorted keys and without
// `n` and `link`; `previous` is the link of the last public entry, or empty at the start.
std::string chain_link(std::string_view previous, std::string_view canonical);

}  // namespace tessera
