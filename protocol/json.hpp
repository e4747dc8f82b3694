// Names the JSON type without the cost of its header. Include <nlohmann/json.hpp> to use one.
#pragma once

#include <nlohmann/json_fwd.hpp>
#include <string>
#include <string_view>

#include "protocol/result.hpp"

namespace tessera {

using Json = nlohmann::json;

// Refuses nesting past `max_depth`, because the library recurses when it copies or prints.
Result<Json> parse_json(std::string_view text, int max_depth);

// Compact JSON text that passes through a struct unread.
struct RawJson {
  std::string text;
};

}  // namespace tessera
