#include "server/lists/words.hpp"

#include <utf8proc.h>

#include <algorithm>
#include <cctype>
#include <cmath>
#include <cstdlib>
#include <memory>

namespace tessera::lists {
namespace {

constexpr auto npos = std::string_view::npos;

std::string mapped(std::string_view text, int options) {
  if (std::all_of(text.begin(), text.end(), [](unsigned char c) { return c < 0x80; })) {
    return std::string(text);
  }
  utf8proc_uint8_t* out = nullptr;
  const auto size =
      utf8proc_map(reinterpret_cast<const utf8proc_uint8_t*>(text.data()),
                   static_cast<utf8proc_ssize_t>(text.size()), &out, static_cast<utf8proc_option_t>(options));
  const std::unique_ptr<utf8proc_uint8_t, decltype(&std::free)> owner(out, &std::free);
  return size < 0 ? std::string(text) : std::string(out, out + size);
}

// Where the phrase stands in the key as whole words.
std::size_t find_phrase(std::string_view key, std::string_view phrase, std::size_t from = 0) {
  if (phrase.empty()) return npos;
  for (std::size_t at = key.find(phrase, from); at != npos; at = key.find(phrase, at + 1)) {
    const std::size_t end = at + phrase.size();
    if ((at == 0 || key[at - 1] == ' ') && (end == key.size() || key[end] == ' ')) return at;
  }
  return npos;
}

template <class Test>
bool any_phrase(std::string_view phrases, Test test) {
  while (!phrases.empty()) {
    const std::size_t end = std::min(phrases.find(','), phrases.size());
    if (test(phrases.substr(0, end))) return true;
    phrases.remove_prefix(std::min(end + 1, phrases.size()));
  }
  return false;
}

}  // namespace

Words::Words(std::string_view text) {
  // LUMP makes dashes and curly quotes ASCII, and so punctuation.
  const int options =
      UTF8PROC_DECOMPOSE | UTF8PROC_COMPAT | UTF8PROC_STRIPMARK | UTF8PROC_CASEFOLD | UTF8PROC_LUMP;
  for (const unsigned char c : mapped(text, options)) {
    if (c >= 0x80 || std::isalnum(c) != 0) {
      key_ += static_cast<char>(c >= 0x80 ? c : std::tolower(c));
    } else if (!key_.empty() && key_.back() != ' ') {
      key_ += ' ';
    }
  }
  if (key_.ends_with(' ')) key_.pop_back();
}

bool Words::is(std::string_view phrases) const {
  return any_phrase(phrases, [&](std::string_view phrase) { return key_ == phrase; });
}

bool Words::has(std::string_view phrases) const {
  return any_phrase(phrases, [&](std::string_view phrase) { return find_phrase(key_, phrase) != npos; });
}

bool Words::starts_with(std::string_view phrases) const {
  return any_phrase(phrases, [&](std::string_view phrase) { return find_phrase(key_, phrase) == 0; });
}

bool Words::ends_with(std::string_view phrases) const {
  return any_phrase(phrases, [&](std::string_view phrase) {
    return key_.ends_with(phrase) && find_phrase(key_, phrase, key_.size() - phrase.size()) != npos;
  });
}

bool Words::has_letters() const { return key_.find_first_not_of("0123456789 ") != npos; }

Words Words::without(std::string_view phrases) const {
  Words rest = *this;
  for (const std::string_view phrase : split(phrases, ',')) {
    for (auto at = find_phrase(rest.key_, phrase); at != npos; at = find_phrase(rest.key_, phrase, at)) {
      rest.key_.erase(at, phrase.size() + 1);
    }
    if (rest.key_.ends_with(' ')) rest.key_.pop_back();
  }
  return rest;
}

std::optional<int> Words::number_after(std::string_view phrases) const {
  std::optional<int> number;
  any_phrase(phrases, [&](std::string_view phrase) {
    const std::size_t at = find_phrase(key_, phrase);
    if (at == npos) return false;
    const std::string_view rest = trimmed(std::string_view(key_).substr(at + phrase.size()));
    number = whole_number(rest.substr(0, rest.find(' ')));
    return number.has_value();
  });
  return number;
}

std::optional<int> Words::number_before(std::string_view phrases) const {
  std::optional<int> number;
  any_phrase(phrases, [&](std::string_view phrase) {
    const std::size_t at = find_phrase(key_, phrase);
    if (at == npos) return false;
    const std::string_view rest = trimmed(std::string_view(key_).substr(0, at));
    number = whole_number(rest.substr(rest.rfind(' ') + 1));
    return number.has_value();
  });
  return number;
}

std::vector<std::string_view> split(std::string_view text, char separator) {
  std::vector<std::string_view> parts;
  for (std::size_t end = text.find(separator); end != npos; end = text.find(separator)) {
    parts.push_back(text.substr(0, end));
    text.remove_prefix(end + 1);
  }
  parts.push_back(text);
  return parts;
}

std::string_view trimmed(std::string_view text, std::string_view edges) {
  const std::size_t first = text.find_first_not_of(edges);
  return first == npos ? std::string_view() : text.substr(first, text.find_last_not_of(edges) - first + 1);
}

std::string composed(std::string_view text) { return mapped(text, UTF8PROC_COMPOSE | UTF8PROC_STABLE); }

std::optional<int> whole_number(std::string_view text) {
  if (text.empty() || text[0] < '0' || text[0] > '9' || text.find_first_not_of("0123456789.,Ee+") != npos) {
    return std::nullopt;
  }
  std::string digits(text);
  std::replace(digits.begin(), digits.end(), ',', '.');
  char* end = nullptr;
  const double value = std::strtod(digits.c_str(), &end);
  if (*end != '\0' || value > 1e6 || value != std::floor(value)) return std::nullopt;
  return static_cast<int>(value);
}

}  // namespace tessera::lists
