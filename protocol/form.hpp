// How the server describes a question, so that a client can ask it without knowing the rules.
#pragma once

#include <boost/describe/class.hpp>
#include <cstdint>
#include <optional>
#include <string>
#include <variant>
#include <vector>

#include "protocol/names.hpp"

namespace tessera {

enum class ChoiceType : std::uint8_t {
  text,
  number,   // A whole number.
  decimal,  // Any number.
  boolean,
  select,  // One of `values`.
  multi,   // A list of some of `values`.
  lines,   // A list of texts.
  rows,    // A list of objects, each with `fields`.
};
constexpr auto names_of(ChoiceType /*tag*/) {
  return name_list("text", "number", "decimal", "boolean", "select", "multi", "lines", "rows");
}

struct Value {
  std::string value;
  std::string label;
};
BOOST_DESCRIBE_STRUCT(Value, (), (value, label))

struct Choice {
  using Default = std::variant<std::monostate, std::string, int, bool, std::vector<std::string>>;

  std::string name;
  std::string label;
  ChoiceType type = ChoiceType::text;
  bool required = false;
  std::vector<Value> values;
  bool free = false;  // `values` are only suggestions.
  // Bounds on a number, or on the length of a list.
  std::optional<int> min;
  std::optional<int> max;
  Default preset;  // "default" on the wire.
  std::vector<Choice> fields;
};

}  // namespace tessera
