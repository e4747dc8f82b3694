// Says how to type an action, and what its choices want.
#pragma once

#include "client-cli/lines.hpp"
#include "client-cli/node.hpp"

namespace tessera::cli {

// "break point"
std::string spoken_name(const Node& choice);

// A plan's lines may have commas in them. An effect's or an aid's are names, and commas part them.
bool holds_sentences(const Node& choice);

// "a whole number from 1 to 6"
std::string number_wanted(const Node& choice);
// "left or right"
std::string values_wanted(const Node& choice);
// "NAME GRADE [ally], where GRADE is ..."
std::string row_wanted(const Node& choice);

// An answer as it could be typed.
std::string typed_form(const Node& answer);

// "roll DICE [PURPOSE] [secret]"
std::string usage_of(const Node& action);

// One choice: how to type it and what it wants.
Line choice_line(const Node& choice);

// Every action in a line, and one action in full.
Lines help_lines(const std::vector<Node>& actions);
Lines action_lines(const Node& action);

}  // namespace tessera::cli
