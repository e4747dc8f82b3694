#include "protocol/codec.hpp"

#include <fmt/core.h>

#include <algorithm>
#include <cmath>

#include "protocol/limits.hpp"
#include "protocol/text.hpp"

namespace tessera::codec {
namespace {

constexpr double largest_number = 1e9;

Objection read_answer(const Json& json, std::string& out, Place place) {
  if (json.is_string()) return read(json, out, place);
  if (!json.is_number() && !json.is_boolean()) {
    return Refusal{Code::bad_choice, place.needs("text, or a list of texts").message, tidy(place.field)};
  }
  out = json.dump();
  return std::nullopt;
}

}  // namespace

Refusal Place::needs(std::string_view what) const {
  return {Code::bad_request, fmt::format("{} must be {}.", in_quotes(field), what), tidy(field)};
}

Refusal not_one_of(std::span<const std::string_view> names, Place place) {
  return place.needs(listed({names.begin(), names.end()}, "or"));
}

Refusal missing(std::string_view field) {
  return {Code::bad_request, fmt::format("\"{}\" is missing.", field), std::string(field)};
}

Objection read_slots(const Json& json, void* object, std::span<const Slot> slots, Place place) {
  if (!json.is_object()) return place.needs("an object");
  for (const auto& member : json.get_ref<const Json::object_t&>()) {
    if (std::ranges::count(slots, member.first, &Slot::name) > 0) continue;
    Texts known;
    for (const Slot& slot : slots) known.emplace_back(slot.name);
    return Refusal{Code::bad_request,
                   fmt::format("{} is not one of the fields here. {}.", in_quotes(member.first),
                               known.empty() ? "There are none" : "They are " + listed(known)),
                   tidy(member.first)};
  }
  for (const Slot& slot : slots) {
    const auto found = json.find(slot.name);
    if (found != json.end() && !found->is_null()) {
      if (auto fault = slot.read(*found, object, {slot.name, place.from_client, place.sparse})) return fault;
    } else if (slot.required && !place.sparse) {
      return missing(slot.name);
    }
  }
  return std::nullopt;
}

Objection read(const Json& json, std::string& out, Place place) {
  if (!json.is_string()) return place.needs("text");
  const auto& text = json.get_ref<const std::string&>();
  if (!place.from_client) {
    out = text;
    return std::nullopt;
  }
  if (code_points(text) > limits::length_of(place.field)) {
    return Refusal{Code::limit,
                   fmt::format("{} may be at most {} characters long. Shorten it.", in_quotes(place.field),
                               limits::length_of(place.field)),
                   tidy(place.field)};
  }
  out = tidy(text);
  return std::nullopt;
}

Objection read(const Json& json, int& out, Place place) {
  const double number = json.is_number() ? json.get<double>() : 0.5;
  if (number != std::floor(number) || std::abs(number) > largest_number) {
    return place.needs("a whole number of at most nine digits");
  }
  out = static_cast<int>(number);
  return std::nullopt;
}

Objection read(const Json& json, std::int64_t& out, Place place) {
  if (!json.is_number_integer()) return place.needs("a whole number");
  out = json.get<std::int64_t>();
  return std::nullopt;
}

Objection read(const Json& json, double& out, Place place) {
  if (!json.is_number()) return place.needs("a number");
  out = json.get<double>();
  return std::nullopt;
}

Objection read(const Json& json, bool& out, Place place) {
  if (!json.is_boolean()) return place.needs("true or false");
  out = json.get<bool>();
  return std::nullopt;
}

Objection read(const Json& json, Choices& out, Place place) {
  if (!json.is_object()) return place.needs("an object");
  for (const auto& [name, answer] : json.get_ref<const Json::object_t&>()) {
    const Place inside{name, place.from_client};
    if (answer.is_array()) {
      if (answer.empty()) out.many[name];
      for (const Json& item : answer) {
        if (auto fault = item.is_object() ? read(item, out.rows[name].emplace_back(), inside)
                                          : read_answer(item, out.many[name].emplace_back(), inside))
          return fault;
      }
    } else if (!answer.is_null()) {
      if (auto fault = read_answer(answer, out.one[name], inside)) return fault;
    }
  }
  return std::nullopt;
}

Objection read(const Json& json, RawJson& out, Place place) {
  if (!json.is_object()) return place.needs("an object");
  out.text = json.dump();
  return std::nullopt;
}

}  // namespace tessera::codec
