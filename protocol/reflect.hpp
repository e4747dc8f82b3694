// How a struct says what it looks like in JSON. The writer, the reader, the JSON Schema and the page's types
// are all made from these declarations, so a member's name is its name on the wire and in the journal.
#pragma once

#include <boost/describe/class.hpp>
#include <boost/describe/members.hpp>
#include <boost/mp11/algorithm.hpp>
#include <map>
#include <optional>
#include <string>
#include <variant>
#include <vector>

#include "protocol/names.hpp"
#include "protocol/one_of.hpp"

// Lists a struct's members. An absent optional is left out.
#define TESSERA_FIELDS(Type, bases, members) BOOST_DESCRIBE_STRUCT(Type, bases, members)

// Also names the struct: a request's `type`, an entry's `kind`, or an event's tag.
#define TESSERA_TAGGED(Type, tag, bases, members)                  \
  constexpr std::string_view tag_of(const Type*) { return (tag); } \
  TESSERA_FIELDS(Type, bases, members)

// These members are left out too while they are empty or false.
#define TESSERA_SPARSE(Type, ...) \
  constexpr auto sparse_in(const Type*) { return ::tessera::name_list(__VA_ARGS__); }

namespace tessera {

using Texts = std::vector<std::string>;

// An optional that is written as null.
template <class T>
struct Nullable : std::optional<T> {
  using std::optional<T>::optional;
  Nullable(std::optional<T> value) : std::optional<T>(std::move(value)) {}
};

// The JSON of a T, written already, so that it can be stored or sent to many.
template <class T>
struct Written {
  std::string text;
};

namespace codec {

template <class T, template <class...> class Template>
inline constexpr bool is_a = false;
template <class... Argument, template <class...> class Template>
inline constexpr bool is_a<Template<Argument...>, Template> = true;

template <class T>
inline constexpr bool is_optional = is_a<T, std::optional> || is_a<T, Nullable>;

template <class T>
concept Tagged = requires(const T* value) {
  tag_of(value);
};

template <Tagged T>
inline constexpr std::string_view tag = tag_of(static_cast<const T*>(nullptr));

// A type with a text form takes part by declaring `to_string` and `from_text` beside it.
template <class T>
concept Textual = requires(T& value) {
  from_text(std::string_view(), value);
};

template <class T>
using Members = boost::mp11::mp_rename<
    boost::describe::describe_members<T, boost::describe::mod_public | boost::describe::mod_inherited>,
    TypeList>;

// C++ keeps the word "default" for itself.
constexpr std::string_view wire_name(std::string_view member) {
  return member == "preset" ? "default" : member;
}

template <class T>
constexpr bool is_sparse([[maybe_unused]] std::string_view member) {
  if constexpr (requires(const T* value) { sparse_in(value); }) {
    for (const std::string_view name : sparse_in(static_cast<const T*>(nullptr))) {
      if (name == member) return true;
    }
  }
  return false;
}

}  // namespace codec
}  // namespace tessera
