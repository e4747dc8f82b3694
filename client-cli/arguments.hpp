// Turns the words after a command into answers to its choices, and those into a request.
#pragma once

#include <map>

#include "client-cli/words.hpp"

namespace tessera::cli {

using Answers = std::map<std::string, Node>;

// The answer to one choice.
Result<Node> read_answer(const Node& choice, std::string_view text);

// By position or as name=value. What is left out is not refused here, because it can be asked for.
Result<Answers> read_arguments(const std::vector<Node>& choices, Words words);

// A choice with no answer takes its default.
Node request_for(const Node& action, const Answers& answers);

Node list_of(const std::vector<Node>& items);

}  // namespace tessera::cli
