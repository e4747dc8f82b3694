// Turns described structs into JSON and back, so that a member's name is written once.
#pragma once

#include <boost/describe/members.hpp>
#include <boost/mp11/algorithm.hpp>
#include <nlohmann/json.hpp>
#include <span>

#include "protocol/commands.hpp"

namespace tessera::codec {

template <class T>
concept Described = boost::describe::has_describe_members<T>::value;

template <class T>
using Members =
    boost::describe::describe_members<T, boost::describe::mod_public | boost::describe::mod_inherited>;

template <class T>
inline constexpr bool is_optional = false;
template <class T>
inline constexpr bool is_optional<std::optional<T>> = true;

template <class T>
inline constexpr bool is_vector = false;
template <class T>
inline constexpr bool is_vector<std::vector<T>> = true;

// A type outside this list takes part by specialising this with `write` and `read` of its text form.
template <class T>
struct AsText;

template <class T>
concept Textual = requires(const T& value) {
  AsText<T>::write(value);
};

Json write(const Choices& choices);
Json write(const RawJson& raw);

// Absent optionals are left out.
template <class T>
Json write(const T& value) {
  if constexpr (Named<T>) {
    return name_of(value);
  } else if constexpr (Textual<T>) {
    return AsText<T>::write(value);
  } else if constexpr (is_optional<T>) {
    return value ? write(*value) : Json();
  } else if constexpr (is_vector<T>) {
    Json list = Json::array();
    for (const auto& item : value) list.push_back(write(item));
    return list;
  } else if constexpr (Described<T>) {
    Json object = Json::object();
    boost::mp11::mp_for_each<Members<T>>([&](auto member) {
      Json field = write(value.*member.pointer);
      if (!field.is_null()) object[member.name] = std::move(field);
    });
    return object;
  } else {
    return value;
  }
}

// Where a value is, for a refusal, and whether it came from a client.
struct Place {
  std::string_view field;
  bool from_client = false;  // Its text is tidied and measured.

  Refusal needs(std::string_view what) const;
};

Objection read(const Json& json, std::string& out, Place place);
Objection read(const Json& json, int& out, Place place);
Objection read(const Json& json, bool& out, Place place);
Objection read(const Json& json, Choices& out, Place place);
Objection read(const Json& json, RawJson& out, Place place);
Objection read(const Json& json, std::map<std::string, int>& out, Place place);

Refusal not_one_of(std::span<const std::string_view> names, Place place);
Refusal missing(std::string_view field);
Objection unknown_field(const Json& object, std::span<const std::string_view> known);

template <class T>
Objection read(const Json& json, T& out, Place place);

template <class T, class... Member>
Objection read_members(const Json& json, T& out, Place place, boost::mp11::mp_list<Member...> /*members*/) {
  if (!json.is_object()) return place.needs("an object");
  Objection fault = unknown_field(json, name_list(Member::name...));
  [[maybe_unused]] const auto read_member = [&](std::string_view name, auto& member) {
    const auto found = json.find(name);
    if (found != json.end() && !found->is_null()) {
      fault = read(*found, member, Place{name, place.from_client});
    } else if (!is_optional<std::remove_reference_t<decltype(member)>>) {
      fault = missing(name);
    }
  };
  ((fault ? void() : read_member(Member::name, out.*Member::pointer)), ...);
  return fault;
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
    const auto value = json.is_string() ? AsText<T>::read(json.get_ref<const std::string&>()) : std::nullopt;
    if (!value) return place.needs("in its usual form");
    out = *value;
    return std::nullopt;
  } else if constexpr (is_optional<T>) {
    if (json.is_null()) return std::nullopt;
    out = typename T::value_type{};
    return read(json, *out, place);
  } else if constexpr (is_vector<T>) {
    if (!json.is_array()) return place.needs("a list");
    for (const Json& item : json) {
      if (auto fault = read(item, out.emplace_back(), place)) return fault;
    }
    return std::nullopt;
  } else {
    return read_members(json, out, place, boost::mp11::mp_rename<Members<T>, boost::mp11::mp_list>{});
  }
}

template <class T>
concept Tagged = requires(const T* value) {
  tag_of(value);
};

// Reads the alternative that `tag` names. False if none has that name.
template <class... Alternative>
bool read_tagged(std::string_view tag, const Json& json, std::variant<Alternative...>& out, Place place,
                 Objection& fault) {
  const auto attempt = [&]<class T>(const T* none) {
    if constexpr (Tagged<T>) {
      if (tag_of(none) == tag) {
        fault = read(json, out.template emplace<T>(), place);
        return true;
      }
    }
    return false;
  };
  return (attempt(static_cast<const Alternative*>(nullptr)) || ...);
}

}  // namespace tessera::codec
