// Reads described structs from JSON.
#pragma once

#include <nlohmann/json.hpp>
#include <span>

#include "protocol/writer.hpp"

namespace tessera::codec {

// For code that goes on to work with the tree. To send or store a value, use writer.hpp.
template <class T>
Json write(const T& value) {
  return Json::parse(json_text(value));
}

// Where a value is, for a refusal, and whether it came from a client.
struct Place {
  std::string_view field;
  bool from_client = false;  // Its text is tidied and measured.
  bool sparse = false;       // Any member may be left out, here and further in.

  Refusal needs(std::string_view what) const;
};

Objection read(const Json& json, std::string& out, Place place);
Objection read(const Json& json, int& out, Place place);
Objection read(const Json& json, std::int64_t& out, Place place);
Objection read(const Json& json, double& out, Place place);
Objection read(const Json& json, bool& out, Place place);
Objection read(const Json& json, Choices& out, Place place);
Objection read(const Json& json, RawJson& out, Place place);

Refusal not_one_of(std::span<const std::string_view> names, Place place);
Refusal missing(std::string_view field);

template <class T>
Objection read(const Json& json, T& out, Place place);

// How to read one member of a struct. A table of these compiles in far less time than a loop for each struct.
struct Slot {
  std::string_view name;
  bool required;
  Objection (*read)(const Json& json, void* object, Place place);
};

Objection read_slots(const Json& json, void* object, std::span<const Slot> slots, Place place);

template <class T, class Member>
Objection read_slot(const Json& json, void* object, Place place) {
  return read(json, static_cast<T*>(object)->*Member::pointer, place);
}

template <class T, class... Member>
Objection read_members(const Json& json, T& out, Place place, TypeList<Member...> /*members*/) {
  static constexpr std::array<Slot, sizeof...(Member)> slots{Slot{
      Member::name,
      !is_optional<std::remove_reference_t<decltype(out.*Member::pointer)>> && !is_sparse<T>(Member::name),
      &read_slot<T, Member>}...};
  return read_slots(json, &out, slots, place);
}

// Refuses unknown fields, and missing ones that are not optional.
template <class T>
Objection read(const Json& json, T& out, Place place) {
  if constexpr (Named<T>) {
    const auto value = json.is_string() ? from_name<T>(json.get_ref<const std::string&>()) : std::nullopt;
    if (!value) return not_one_of(names_of(T{}), place);
    out = *value;
    return std::nullopt;
  } else if constexpr (Textual<T>) {
    if (json.is_string() && from_text(json.get_ref<const std::string&>(), out)) return std::nullopt;
    return place.needs("in its usual form");
  } else if constexpr (is_optional<T>) {
    if (json.is_null()) return std::nullopt;
    out = T(typename T::value_type{});
    return read(json, *out, place);
  } else if constexpr (is_a<T, std::vector>) {
    if (!json.is_array()) return place.needs("a list");
    for (const Json& item : json) {
      if (auto fault = read(item, out.emplace_back(), place)) return fault;
    }
    return std::nullopt;
  } else if constexpr (is_a<T, std::map>) {
    if (!json.is_object()) return place.needs("an object");
    for (auto each = json.begin(); each != json.end(); ++each) {
      if (auto fault = read(*each, out[each.key()], place)) return fault;
    }
    return std::nullopt;
  } else {
    return read_members(json, out, place, Members<T>{});
  }
}

// Reads whichever of the types `tag` names into `out`. False if none has that name.
template <class Out, class... Alternative>
bool read_tagged(std::string_view tag, const Json& json, TypeList<Alternative...> /*types*/, Out& out,
                 Place place, Objection& fault) {
  const auto attempt = [&]<class T>(const T* none) {
    if constexpr (Tagged<T>) {
      if (tag_of(none) == tag) {
        T value{};
        fault = read(json, value, place);
        out = std::move(value);
        return true;
      }
    }
    return false;
  };
  return (attempt(static_cast<const Alternative*>(nullptr)) || ...);
}

}  // namespace tessera::codec
