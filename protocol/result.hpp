// Refusals are values. Exceptions are for faults.
#pragma once

#include <cstdint>
#include <optional>
#include <string>
#include <utility>
#include <variant>

#include "protocol/names.hpp"

namespace tessera {

// In order of precedence: a request gets the first that applies.
enum class Code : std::uint8_t {
  limit,
  busy,
  bad_request,
  unauthorized,
  forbidden,
  stale,
  not_your_chit,
  spent,
  not_on_chit,
  too_late,
  too_early,
  no_trigger,
  bad_choice,
};
constexpr auto names_of(Code /*tag*/) {
  return name_list("limit", "busy", "bad-request", "unauthorized", "forbidden", "stale", "not-your-chit",
                   "spent", "not-on-chit", "too-late", "too-early", "no-trigger", "bad-choice");
}

struct Refusal {
  Code code = Code::bad_request;
  std::string message;  // The cause and the way out, in a player's words.
  std::string field;    // The field or choice at fault, if one is.
};

// Empty when the check passed.
using Objection = std::optional<Refusal>;

template <class T>
class [[nodiscard]] Result {
 public:
  Result(T value) : held_(std::in_place_index<0>, std::move(value)) {}
  Result(Refusal refusal) : held_(std::in_place_index<1>, std::move(refusal)) {}

  explicit operator bool() const { return held_.index() == 0; }
  T& operator*() { return std::get<0>(held_); }
  const T& operator*() const { return std::get<0>(held_); }
  T* operator->() { return &**this; }
  const T* operator->() const { return &**this; }
  const Refusal& refusal() const { return std::get<1>(held_); }

 private:
  std::variant<T, Refusal> held_;
};

}  // namespace tessera
