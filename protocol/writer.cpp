#include "protocol/writer.hpp"

#include <fmt/core.h>

#include <algorithm>
#include <array>
#include <charconv>

namespace tessera::codec {
namespace {

constexpr auto escaped = [] {
  std::array<bool, 256> which{};
  for (std::size_t c = 0; c < which.size(); ++c) which[c] = c == '"' || c == '\\' || c < 0x20;
  return which;
}();

// Copies the text, and gives whether it needs no escape. Nearly all of a view is such text, so it goes eight
// bytes at a time.
bool copy_plain(std::string_view text, char* to) {
  constexpr std::uint64_t ones = 0x0101010101010101;
  const auto below = [](std::uint64_t word, std::uint64_t bound) { return (word - ones * bound) & ~word; };
  std::uint64_t found = 0;
  const auto copy_word = [&](std::size_t at) {
    std::uint64_t word = 0;
    std::memcpy(&word, text.data() + at, sizeof word);
    std::memcpy(to + at, &word, sizeof word);
    found |= below(word, 0x20) | below(word ^ ones * '"', 1) | below(word ^ ones * '\\', 1);
  };
  if (text.size() < sizeof found) {
    for (const char c : text)
      found |= static_cast<std::uint64_t>(escaped[static_cast<unsigned char>(*to++ = c)]);
    return found == 0;
  }
  for (std::size_t at = 0; at + sizeof found < text.size(); at += sizeof found) copy_word(at);
  copy_word(text.size() - sizeof found);
  return (found & ones << 7U) == 0;
}

// Apart, so that the usual case saves no registers for it.
[[gnu::noinline]] void write_escaped(Pen& pen, std::string_view text) {
  constexpr std::string_view raw = "\"\\\b\f\n\r\t";
  constexpr std::string_view letters = "\"\\bfnrt";
  constexpr std::string_view digits = "0123456789abcdef";
  for (const char c : text) {
    const auto byte = static_cast<unsigned char>(c);
    if (!escaped[byte]) {
      pen.put(c);
    } else if (const std::size_t place = raw.find(c); place != std::string_view::npos) {
      pen.put('\\');
      pen.put(letters[place]);
    } else {
      pen.put("\\u00");
      pen.put(digits[byte >> 4U]);
      pen.put(digits[byte & 15U]);
    }
  }
  pen.put('"');
}

}  // namespace

void Pen::enclose(std::size_t start, char opening, char closing) {
  if (size() == start) put(',');
  text_[start] = opening;
  put(closing);
}

// The string fills what it gains, so it gains little at a time. Its capacity still grows by doubling.
void Pen::grow(std::size_t count) {
  constexpr std::size_t step = 2048;
  const std::size_t written = size();
  text_.resize(std::max(written + count, std::min(text_.capacity(), written + step)));
  at_ = text_.data() + written;
  end_ = text_.data() + text_.size();
}

void write_text(Pen& pen, std::string_view text) {
  char* const to = pen.take(text.size() + 2);
  to[0] = to[text.size() + 1] = '"';
  if (copy_plain(text, to + 1)) return;
  pen.give_back(text.size() + 1);
  write_escaped(pen, text);
}

void write_number(Pen& pen, std::int64_t number) {
  constexpr std::size_t longest = 20;
  char* const to = pen.take(longest);
  pen.give_back(static_cast<std::size_t>(to + longest - std::to_chars(to, to + longest, number).ptr));
}

void write_number(Pen& pen, double number) { pen.put(fmt::format("{}", number)); }

void write(Pen& pen, const Choices& choices) {
  std::map<std::string_view, std::variant<std::string_view, Texts, std::vector<Choices>>> all(
      choices.one.begin(), choices.one.end());
  all.insert(choices.many.begin(), choices.many.end());
  all.insert(choices.rows.begin(), choices.rows.end());
  write(pen, all);
}

void write_members(Pen& pen, Part first, Part second) {
  auto next = second.fields.begin();
  for (const Field& field : first.fields) {
    for (; next != second.fields.end() && next->name < field.name; ++next) next->write(pen, second.object);
    field.write(pen, first.object);
  }
  for (; next != second.fields.end(); ++next) next->write(pen, second.object);
}

void write_object(Pen& pen, Part first, Part second) {
  const std::size_t start = pen.size();
  write_members(pen, first, second);
  pen.enclose(start, '{', '}');
}

}  // namespace tessera::codec
