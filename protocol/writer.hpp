// Writes compact JSON straight to text. Every command sends an entry and most send views, and building a
// tree for each first would cost several times as much. The text is what nlohmann/json would print.
#pragma once

#include <boost/describe/members.hpp>
#include <boost/mp11/algorithm.hpp>
#include <concepts>
#include <cstdint>

#include "protocol/commands.hpp"

namespace tessera::codec {

template <class T>
concept Described = boost::describe::has_describe_members<T>::value;

template <class A, class B>
using NameBefore = std::bool_constant<(std::string_view(A::name) < std::string_view(B::name))>;

template <class T>
using Members = boost::mp11::mp_rename<
    boost::describe::describe_members<T, boost::describe::mod_public | boost::describe::mod_inherited>,
    boost::mp11::mp_list>;

template <class T>
inline constexpr bool is_optional = false;
template <class T>
inline constexpr bool is_optional<std::optional<T>> = true;

template <class T>
inline constexpr bool is_vector = false;
template <class T>
inline constexpr bool is_vector<std::vector<T>> = true;

// A type with a text form takes part by declaring `to_string` and `from_text` beside it.
template <class T>
concept Textual = requires(T& value) {
  from_text(std::string_view(), value);
};

class Object;

void append_text(std::string& out, std::string_view text);
void append_number(std::string& out, std::int64_t number);
void append(std::string& out, const Object& object);
void append(std::string& out, const RawJson& raw);
void append(std::string& out, const Choices& choices);
void append(std::string& out, const std::map<std::string, int>& numbers);

template <class T>
void append(std::string& out, const T& value);

class Object {
 public:
  // An absent optional is written as null.
  template <class T>
  Object& set(std::string_view key, const T& value) {
    begin(key);
    append(text_, value);
    return *this;
  }

  // An absent optional is left out.
  template <class T>
  Object& add(std::string_view key, const T& value) {
    if constexpr (is_optional<T>) {
      return value ? set(key, *value) : *this;
    } else {
      return set(key, value);
    }
  }

  // Adds each member of a described struct, in the order of their names.
  template <Described T>
  Object& add_members(const T& value) {
    return add_each(value, boost::mp11::mp_sort<Members<T>, NameBefore>{});
  }

  std::string text() const;

  // With its own keys in order, which is the form that the log's hash chain covers.
  std::string sorted_text() const;

 private:
  friend void append(std::string& out, const Object& object);

  template <class T, class... Member>
  Object& add_each([[maybe_unused]] const T& value, boost::mp11::mp_list<Member...> /*members*/) {
    (add(Member::name, value.*Member::pointer), ...);
    return *this;
  }

  void begin(std::string_view key);

  std::string text_;  // Each member, led by a comma.
};

template <class T>
void append(std::string& out, const T& value) {
  if constexpr (std::is_convertible_v<const T&, std::string_view>) {
    append_text(out, value);
  } else if constexpr (std::is_same_v<T, bool>) {
    out += value ? "true" : "false";
  } else if constexpr (std::integral<T>) {
    append_number(out, static_cast<std::int64_t>(value));
  } else if constexpr (Named<T>) {
    append_text(out, name_of(value));
  } else if constexpr (Textual<T>) {
    append_text(out, to_string(value));
  } else if constexpr (is_optional<T>) {
    value ? append(out, *value) : void(out += "null");
  } else if constexpr (is_vector<T>) {
    out += '[';
    for (std::size_t i = 0; i < value.size(); ++i) {
      if (i > 0) out += ',';
      append(out, value[i]);
    }
    out += ']';
  } else {
    append(out, Object().add_members(value));
  }
}

template <class T>
std::string json_text(const T& value) {
  std::string out;
  append(out, value);
  return out;
}

}  // namespace tessera::codec
