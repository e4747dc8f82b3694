#include "protocol/writer.hpp"

#include <fmt/core.h>

#include <algorithm>
#include <charconv>
#include <cstring>

namespace tessera::codec {
namespace {

bool needs_escape(char c) { return c == '"' || c == '\\' || static_cast<unsigned char>(c) < 0x20; }

// How much of the text needs no escape. Nearly all of a view is such text, so it is read eight bytes at a
// time.
std::size_t plain_length(std::string_view text) {
  constexpr std::uint64_t ones = 0x0101010101010101;
  const auto any_below = [](std::uint64_t word, std::uint64_t bound) {
    return (word - ones * bound) & ~word & ones << 7U;
  };
  std::size_t length = 0;
  for (std::uint64_t word = 0; length + sizeof word <= text.size(); length += sizeof word) {
    std::memcpy(&word, text.data() + length, sizeof word);
    if ((any_below(word, 0x20) | any_below(word ^ ones * '"', 1) | any_below(word ^ ones * '\\', 1)) != 0)
      break;
  }
  while (length < text.size() && !needs_escape(text[length])) ++length;
  return length;
}

// Splits the text before each comma that is not inside a value.
std::vector<std::string_view> members_of(std::string_view text) {
  std::vector<std::string_view> members;
  members.reserve(24);
  std::size_t start = 0;
  int depth = 0;
  for (std::size_t i = 1; i < text.size(); ++i) {
    const char c = text[i];
    if (c == '"') {
      for (++i; text[i += plain_length(text.substr(i))] != '"';) i += 2;
    } else if (c == '{' || c == '[') {
      ++depth;
    } else if (c == '}' || c == ']') {
      --depth;
    } else if (c == ',' && depth == 0) {
      members.push_back(text.substr(start, i - start));
      start = i;
    }
  }
  members.push_back(text.substr(start));
  return members;
}

void append_escape(std::string& out, char c) {
  constexpr std::string_view raw = "\"\\\b\f\n\r\t";
  constexpr std::string_view letters = "\"\\bfnrt";
  const std::size_t place = raw.find(c);
  out += '\\';
  out += place == std::string_view::npos ? fmt::format("u{:04x}", static_cast<int>(c))
                                         : letters.substr(place, 1);
}

}  // namespace

void append_text(std::string& out, std::string_view text) {
  out += '"';
  while (true) {
    const std::size_t plain = plain_length(text);
    out.append(text.data(), plain);
    if (plain == text.size()) break;
    append_escape(out, text[plain]);
    text.remove_prefix(plain + 1);
  }
  out += '"';
}

void append_number(std::string& out, std::int64_t number) {
  std::array<char, 20> digits{};
  out.append(digits.data(), std::to_chars(digits.data(), digits.data() + digits.size(), number).ptr);
}

void append(std::string& out, const Object& object) {
  out += '{';
  if (!object.text_.empty()) out.append(object.text_, 1);
  out += '}';
}

void append(std::string& out, const RawJson& raw) { out += raw.text; }

void append(std::string& out, const Choices& choices) {
  Object object;
  for (const auto& [name, answer] : choices.one) object.set(name, answer);
  for (const auto& [name, answers] : choices.many) object.set(name, answers);
  out += object.sorted_text();
}

void append(std::string& out, const std::map<std::string, int>& numbers) {
  Object object;
  for (const auto& [name, number] : numbers) object.set(name, number);
  append(out, object);
}

void Object::begin(std::string_view key) {
  if (text_.empty()) text_.reserve(400);
  text_ += ',';
  append_text(text_, key);
  text_ += ':';
}

std::string Object::text() const {
  std::string out;
  out.reserve(text_.size() + 2);
  append(out, *this);
  return out;
}

std::string Object::sorted_text() const {
  if (text_.empty()) return "{}";
  // The quotation mark that ends a key sorts before any letter, digit, hyphen or underscore, so whole
  // members sort as their keys do.
  std::vector<std::string_view> members = members_of(text_);
  std::sort(members.begin(), members.end());
  std::string out;
  out.reserve(text_.size() + 80);
  for (const std::string_view member : members) out += member;
  out[0] = '{';
  return out += '}';
}

}  // namespace tessera::codec
