#include "protocol/writer.hpp"

#include <fmt/core.h>

#include <algorithm>
#include <charconv>

namespace tessera::codec {
namespace {

bool needs_escape(char c) { return c == '"' || c == '\\' || static_cast<unsigned char>(c) < 0x20; }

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
    const auto plain = static_cast<std::size_t>(
        std::find_if(text.begin(), text.end(), [](char c) { return needs_escape(c); }) - text.begin());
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
  if (starts_.empty()) starts_.reserve(16);
  starts_.push_back(text_.size());
  text_ += ',';
  append_text(text_, key);
  text_ += ':';
}

std::string Object::text() const { return json_text(*this); }

std::string Object::sorted_text() const {
  if (text_.empty()) return "{}";
  // The quotation mark that ends a key sorts before any letter, digit, hyphen or underscore, so whole
  // members sort as their keys do.
  std::vector<std::string_view> members;
  members.reserve(starts_.size());
  for (std::size_t i = 0; i < starts_.size(); ++i) {
    const std::size_t end = i + 1 < starts_.size() ? starts_[i + 1] : text_.size();
    members.emplace_back(text_.data() + starts_[i], end - starts_[i]);
  }
  std::sort(members.begin(), members.end());
  std::string out;
  out.reserve(text_.size() + 80);
  for (const std::string_view member : members) out += member;
  out[0] = '{';
  return out += '}';
}

}  // namespace tessera::codec
