// Writes described structs straight to JSON text, in the form that the log's hash chain covers: compact, with
// sorted keys. docs/performance.md says what that saves over building a tree.
#pragma once

#include <algorithm>
#include <concepts>
#include <cstdint>
#include <cstring>
#include <span>
#include <utility>

#include "protocol/form.hpp"
#include "protocol/json.hpp"
#include "protocol/reflect.hpp"

namespace tessera::codec {

// Writes at the end of a string, which it keeps longer than its text meanwhile. The string's own `append`
// would be a call into the library for every few bytes.
class Pen {
 public:
  explicit Pen(std::string& text) : text_(text), at_(text.data() + text.size()), end_(at_) {}
  Pen(const Pen&) = delete;
  Pen& operator=(const Pen&) = delete;
  ~Pen() { text_.erase(size()); }

  std::size_t size() const { return static_cast<std::size_t>(at_ - text_.data()); }

  // Room for that many more bytes, which count as written.
  char* take(std::size_t count) {
    if (count > static_cast<std::size_t>(end_ - at_)) grow(count);
    return std::exchange(at_, at_ + count);
  }
  void give_back(std::size_t count) { at_ -= count; }

  void put(char c) { *take(1) = c; }
  void put(std::string_view bytes) { std::copy(bytes.begin(), bytes.end(), take(bytes.size())); }

  // Makes a list or an object of all that follows `start`, where each item is led by a comma.
  void enclose(std::size_t start, char opening, char closing);

 private:
  void grow(std::size_t count);

  std::string& text_;
  char* at_;
  char* end_;
};

void write_text(Pen& pen, std::string_view text);
void write_number(Pen& pen, std::int64_t number);
void write_number(Pen& pen, double number);
void write(Pen& pen, const Choices& choices);

template <class T>
void write(Pen& pen, const T& value);

// It is led by a comma.
template <class T>
void write_member(Pen& pen, std::string_view key, const T& value) {
  pen.put(',');
  write_text(pen, key);
  pen.put(':');
  write(pen, value);
}

struct Field {
  std::string_view name;
  void (*write)(Pen& pen, const void* object);
};

// A struct's share of a JSON object.
struct Part {
  const void* object;
  std::span<const Field> fields;
};

// The members of both, each led by a comma.
void write_members(Pen& pen, Part first, Part second = {});
void write_object(Pen& pen, Part first, Part second = {});

template <class T>
bool is_empty(const T& value) {
  if constexpr (is_a<T, std::variant>) {
    return value.index() == 0;
  } else if constexpr (requires { value.empty(); }) {
    return value.empty();
  } else {
    return !value;
  }
}

template <class T, class Member>
void write_field(Pen& pen, const void* object) {
  const auto& value = static_cast<const T*>(object)->*Member::pointer;
  if constexpr (is_a<std::remove_cvref_t<decltype(value)>, std::optional> || is_sparse<T>(Member::name)) {
    if (is_empty(value)) return;
  }
  static constexpr auto key = [] {
    constexpr std::string_view name = wire_name(Member::name);
    std::array<char, name.size() + 4> text{',', '"'};
    std::copy_n("\":", 2, std::copy(name.begin(), name.end(), text.begin() + 2));
    return text;
  }();
  std::memcpy(pen.take(key.size()), key.data(), key.size());
  write(pen, value);
}

template <class T, class... Member>
constexpr auto sorted_fields(TypeList<Member...> /*members*/) {
  std::array<Field, sizeof...(Member)> fields{Field{wire_name(Member::name), &write_field<T, Member>}...};
  for (std::size_t i = 1; i < fields.size(); ++i) {
    for (std::size_t j = i; j > 0 && fields[j].name < fields[j - 1].name; --j)
      std::swap(fields[j], fields[j - 1]);
  }
  return fields;
}

template <class T>
Part part(const T& value) {
  static constexpr auto fields = sorted_fields<T>(Members<T>{});
  return {&value, fields};
}

template <class T>
void write(Pen& pen, const T& value) {
  if constexpr (std::is_convertible_v<const T&, std::string_view>) {
    write_text(pen, value);
  } else if constexpr (std::is_same_v<T, bool>) {
    value ? pen.put("true") : pen.put("false");
  } else if constexpr (std::integral<T>) {
    write_number(pen, static_cast<std::int64_t>(value));
  } else if constexpr (std::floating_point<T>) {
    write_number(pen, value);
  } else if constexpr (std::is_same_v<T, std::monostate>) {
    pen.put("null");
  } else if constexpr (Named<T>) {
    write_text(pen, name_of(value));
  } else if constexpr (Textual<T>) {
    write_text(pen, to_string(value));
  } else if constexpr (is_a<T, Written>) {
    pen.put(value.text);
  } else if constexpr (is_optional<T>) {
    value ? write(pen, *value) : pen.put("null");
  } else if constexpr (is_a<T, std::variant>) {
    std::visit([&](const auto& held) { write(pen, held); }, value);
  } else if constexpr (is_a<T, std::vector>) {
    const std::size_t start = pen.size();
    for (const auto& each : value) {
      pen.put(',');
      write(pen, each);
    }
    pen.enclose(start, '[', ']');
  } else if constexpr (is_a<T, std::map>) {
    const std::size_t start = pen.size();
    for (const auto& [key, each] : value) {
      if constexpr (Named<typename T::key_type>) {
        write_member(pen, name_of(key), each);
      } else {
        write_member(pen, key, each);
      }
    }
    pen.enclose(start, '{', '}');
  } else {
    write_object(pen, part(value));
  }
}

// The text that `step` writes with a pen.
template <class Step>
std::string penned(std::size_t expected_bytes, Step step) {
  std::string text;
  text.reserve(expected_bytes);
  {
    Pen pen(text);
    step(pen);
  }
  return text;
}

template <class T>
std::string json_text(const T& value, std::size_t expected_bytes = 0) {
  return penned(expected_bytes, [&](Pen& pen) { write(pen, value); });
}

}  // namespace tessera::codec
