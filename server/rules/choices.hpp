// Checks a player's answers against the questions that the view showed him.
#pragma once

#include "protocol/commands.hpp"
#include "protocol/form.hpp"
#include "protocol/result.hpp"

namespace tessera::rules {

// The answers as the questions spell them: each a single text or a list, with blanks dropped.
Result<Choices> checked(const std::vector<Choice>& questions, const Choices& given);

// The value that `answer` names, by value or by label, in any case.
const Value* find_value(const std::vector<Value>& values, const std::string& answer);

// "a, b or c", cut short if there are many.
std::string some_of(const std::vector<Value>& values);

Choice select_one(std::string name, std::string label, std::vector<Value> values, bool required = true);

}  // namespace tessera::rules
