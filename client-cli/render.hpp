// The log and the view, as lines to read.
#pragma once

#include "client-cli/lines.hpp"
#include "client-cli/node.hpp"

namespace tessera::cli {

Lines entry_lines(const Node& entry);

// What this seat should do now, and the commands for it.
Lines prompt_lines(const Node& view);

Lines status_lines(const Node& view);
Lines chit_lines(const Node& view);

// What `read-army` understood.
Lines army_lines(const Node& reading);

bool awaits_me(const Node& view);

// "Player 1", "Umpire".
std::string seat_label(const std::string& seat);

}  // namespace tessera::cli
