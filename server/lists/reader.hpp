// The one reader of army lists: typed text, pasted cells, CSV or TSV.
#pragma once

#include <string>
#include <string_view>
#include <vector>

#include "protocol/army.hpp"
#include "protocol/result.hpp"

namespace tessera::lists {

struct Reading {
  ArmyList army;                   // With no break point unless the list states one.
  std::vector<std::string> notes;  // What was passed over or assumed, for the player to check.
};

// `ruleset` is "meg" or "adlg". A refusal names the line and the way out.
Result<Reading> read_army(std::string_view ruleset, std::string_view bytes);

}  // namespace tessera::lists
