// What the targets expect of any input.
#pragma once

#include <stdexcept>
#include <string>
#include <string_view>

#include "protocol/text.hpp"

namespace tessera::fuzz {

inline void expect(bool holds, std::string_view promise, std::string_view detail = "") {
  if (!holds) throw std::logic_error("Expected that " + std::string(promise) + ": " + std::string(detail));
}

// Valid UTF-8 with nothing that could steer a terminal.
inline void expect_showable(std::string_view text) {
  const std::size_t first = text.find_first_not_of(' ');
  const std::string_view inner =
      first == std::string_view::npos ? "" : text.substr(first, text.find_last_not_of(' ') - first + 1);
  expect(tidy(inner) == inner, "text is safe to show", text);
}

}  // namespace tessera::fuzz
