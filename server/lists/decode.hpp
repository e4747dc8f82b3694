// Turns a file's bytes into lines of UTF-8, whatever program saved them.
#pragma once

#include <string>
#include <string_view>
#include <vector>

#include "protocol/result.hpp"

namespace tessera::lists {

// Refuses a workbook, a PDF and the like by what it is.
Objection check_is_text(std::string_view bytes);

// The lines are composed (NFC), and hold no control characters but tabs. Adds a note if the encoding had
// to be assumed.
Result<std::vector<std::string>> decode_lines(std::string_view bytes, std::vector<std::string>& notes);

}  // namespace tessera::lists
