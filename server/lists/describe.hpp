// Makes a general or a unit out of the texts that describe it, typed or in cells.
#pragma once

#include <string>
#include <vector>

#include "server/lists/item.hpp"
#include "server/lists/terms.hpp"

namespace tessera::lists {

using Texts = std::vector<std::string>;

// His name is empty if the texts give none, and so is his grade.
Result<General> describe_general(const Dialect& dialect, int line, const Texts& texts);

// The first text is the name. A quality among the others counts for more than one in the name.
Result<Unit> describe_unit(const Dialect& dialect, int line, const Texts& texts);

// "Corps 2" or "Left wing" if the text opens so, leaving the rest in `text`; else empty.
std::string take_corps(std::string& text);

}  // namespace tessera::lists
