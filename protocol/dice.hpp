// Dice that anyone can derive again, and the commitments that fix them. docs/fair-dice.md has the scheme.
#pragma once

#include <boost/describe/class.hpp>
#include <cstdint>
#include <string>
#include <string_view>
#include <vector>

#include "protocol/crypto.hpp"
#include "protocol/result.hpp"

namespace tessera {

// Like dice thrown together. The label says what they were for and fixes how they fall.
struct Throw {
  std::string label;
  int sides = 6;
  std::vector<int> faces;

  int total() const;
  bool operator==(const Throw&) const = default;
};
BOOST_DESCRIBE_STRUCT(Throw, (), (label, sides, faces))

// What became of one die of a roll.
enum class Mark : std::uint8_t { kept, dropped, rerolled, hit, miss };
constexpr auto names_of(Mark /*tag*/) { return name_list("kept", "dropped", "rerolled", "hit", "miss"); }

// The first three are 64 hex digits, and are hashed as that text.
struct DiceKey {
  std::string_view seed;
  std::string_view entropy1;
  std::string_view entropy2;
  std::string_view mix;  // From `mix_of`, or empty if there is no answered chain.
};

// A chain's one-use secret, with each player's answer to its head, or "" if he gave none.
std::string mix_of(std::string_view secret, std::string_view answer1, std::string_view answer2);

// The secret that is used before this one. Before a chain's first comes its head.
Digest secret_before(std::string_view secret);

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
