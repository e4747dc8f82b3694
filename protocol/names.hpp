// Enums cross the wire and the journal by name. Each declares `names_of`, listing its names in order.
#pragma once

#include <array>
#include <cstddef>
#include <optional>
#include <string_view>

namespace tessera {

template <class... Text>
constexpr auto name_list(Text... names) {
  return std::array<std::string_view, sizeof...(Text)>{names...};
}

template <class E>
concept Named = requires(E value) {
  names_of(value);
};

// A call of `names_of` would build the list each time.
template <Named E>
inline constexpr auto all_names = names_of(E{});

template <Named E>
constexpr std::string_view name_of(E value) {
  return all_names<E>[static_cast<std::size_t>(value)];
}

template <Named E>
constexpr std::optional<E> from_name(std::string_view name) {
  const auto& names = all_names<E>;
  for (std::size_t i = 0; i < names.size(); ++i) {
    if (names[i] == name) return static_cast<E>(i);
  }
  return std::nullopt;
}

// One value for each member of an enum, so that a seat cannot index what belongs to an army.
template <Named E, class T>
struct Each {
  std::array<T, names_of(E{}).size()> values{};

  constexpr T& operator[](E key) { return values[static_cast<std::size_t>(key)]; }
  constexpr const T& operator[](E key) const { return values[static_cast<std::size_t>(key)]; }
};

}  // namespace tessera
