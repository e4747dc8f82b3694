// The passes over a record. Each throws a Flaw for the first thing wrong, and else says what it found.
#pragma once

#include <array>
#include <map>

#include "client-cli/verify/record.hpp"
#include "protocol/text.hpp"

namespace tessera::verify {

// What the later passes need from anywhere in the log.
struct Log {
  std::vector<Node> entries;  // The first is `created`.
  std::string seat;           // Whose record it is.
  std::array<std::string, 2> entropy;
  std::string seed;  // The dice seed; empty until the game has ended.
  bool ended = false;
  std::map<std::string, std::string> names;  // By seat.

  const Node& created() const { return entries.front(); }
  DiceKey key(std::string_view with_seed) const { return {with_seed, entropy[0], entropy[1]}; }
  std::string name_of(const std::string& seat) const {
    return names.contains(seat) ? names.at(seat) : tidy(seat);
  }
};

// No entry is changed, dropped or moved, and the record's own fields fit its entries.
Log check_chain(const Node& record);

// Every die has the label that its place calls for, and falls as the seed says. Gives how many are public.
int check_dice(const Log& log);

// Stage 4, the weather, totals and the coin are what their dice make them.
void check_results(const Log& log);

// Random picks are those that their dice point to. Gives how many rest on a list that is still secret.
int check_picks(const Log& log);

struct ChitsFound {
  int drawn = 0;
  int opened = 0;
};

// An opened chit is the one committed to, and offers the effect that it was played for.
ChitsFound check_chits(const Log& log);

struct PlansFound {
  int sealed = 0;
  int opened = 0;
};

// Opened plans, shown items and hidden units are those that were sealed.
PlansFound check_plans(const Log& log);

// Each seat's dice beside what fair dice would give, a line at a time.
std::vector<std::string> spread(const Log& log);

}  // namespace tessera::verify
