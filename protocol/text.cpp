#include "protocol/text.hpp"

#include <utf8proc.h>

#include <algorithm>
#include <cctype>
#include <cstdlib>
#include <functional>
#include <memory>
#include <numeric>

namespace tessera {
namespace {

const utf8proc_uint8_t* utf8_of(std::string_view text) {
  return reinterpret_cast<const utf8proc_uint8_t*>(text.data());
}

bool is_blank(utf8proc_int32_t c) {
  return c == ' ' || c == '\t' || c == '\n' || c == '\r' || c == 0xA0 || c == 0x2028 || c == 0x2029;
}

bool is_unsafe(utf8proc_int32_t c) {
  return c < 0x20 || (c >= 0x7F && c <= 0x9F) || (c >= 0x202A && c <= 0x202E) || (c >= 0x2066 && c <= 0x2069);
}

bool starts_code_point(char byte) { return (static_cast<unsigned char>(byte) & 0xC0U) != 0x80U; }

}  // namespace

std::string tidy(std::string_view text) {
  std::string out;
  out.reserve(text.size());
  while (!text.empty()) {
    utf8proc_int32_t c = -1;
    const auto read = utf8proc_iterate(utf8_of(text), static_cast<utf8proc_ssize_t>(text.size()), &c);
    const std::size_t width = read > 0 ? static_cast<std::size_t>(read) : 1;
    if (is_blank(c)) {
      if (!out.empty() && (c == ' ' || out.back() != ' ')) out += ' ';
    } else {
      out += is_unsafe(c) ? std::string_view("\xEF\xBF\xBD") : text.substr(0, width);
    }
    text.remove_prefix(width);
  }
  out.erase(out.find_last_not_of(' ') + 1);
  return out;
}

std::string folded(std::string_view text) {
  std::string line = tidy(text);
  const std::unique_ptr<utf8proc_uint8_t, decltype(&std::free)> key(utf8proc_NFKC_Casefold(utf8_of(line)),
                                                                    &std::free);
  return key ? std::string(reinterpret_cast<const char*>(key.get())) : line;
}

std::string without_accents(std::string_view text) {
  constexpr auto options =
      UTF8PROC_DECOMPOSE | UTF8PROC_COMPAT | UTF8PROC_STRIPMARK | UTF8PROC_CASEFOLD | UTF8PROC_IGNORE;
  utf8proc_uint8_t* out = nullptr;
  const auto size = utf8proc_map(utf8_of(text), std::ssize(text), &out, utf8proc_option_t(options));
  const std::unique_ptr<utf8proc_uint8_t, decltype(&std::free)> owner(out, &std::free);
  return size >= 0 ? std::string(out, out + size) : std::string(text);
}

bool same_name(std::string_view a, std::string_view b) { return a == b || folded(a) == folded(b); }

std::string_view letter_category(std::string_view text) {
  utf8proc_int32_t point = 0;
  utf8proc_iterate(utf8_of(text), std::ssize(text), &point);
  return utf8proc_category_string(point);
}

std::size_t letter_length(std::string_view text) {
  std::size_t length = 1;
  while (length < text.size() && !starts_code_point(text[length])) ++length;
  return length;
}

std::string_view trimmed(std::string_view text, std::string_view edges) {
  text.remove_prefix(std::min(text.find_first_not_of(edges), text.size()));
  return text.substr(0, text.find_last_not_of(edges) + 1);
}

bool is_utf8(std::string_view bytes) {
  return std::accumulate(bytes.begin(), bytes.end(), 0, std::bit_or<std::uint8_t>()) < 0x80 ||
         utf8proc_decompose(utf8_of(bytes), std::ssize(bytes), nullptr, 0, {}) >= 0;
}

std::size_t code_points(std::string_view text) {
  return static_cast<std::size_t>(std::count_if(text.begin(), text.end(), starts_code_point));
}

std::string in_quotes(std::string_view text) {
  std::string line = tidy(text);
  std::size_t cut = 60;
  if (line.size() > cut) {
    while (!starts_code_point(line[cut])) --cut;
    line = line.substr(0, cut) + "...";
  }
  return '"' + line + '"';
}

std::string joined(const std::vector<std::string>& items, std::string_view separator) {
  std::string out;
  for (std::size_t i = 0; i < items.size(); ++i) {
    if (i > 0) out += separator;
    out += items[i];
  }
  return out;
}

std::string run_together(std::initializer_list<std::string_view> parts) {
  std::size_t size = 0;
  for (const std::string_view part : parts) size += part.size();
  std::string out(size, '\0');
  char* at = out.data();
  for (const std::string_view part : parts) at = std::copy(part.begin(), part.end(), at);
  return out;
}

std::string listed(const std::vector<std::string>& items, std::string_view last) {
  if (items.size() < 2) return joined(items, "");
  return run_together({joined({items.begin(), items.end() - 1}, ", "), " ", last, " ", items.back()});
}

std::string counted(int count, std::string_view noun) {
  return run_together({std::to_string(count), " ", noun, count == 1 ? "" : "s"});
}

std::string with_sign(int number) { return (number > 0 ? "+" : "") + std::to_string(number); }

std::string capitalised(std::string text) {
  if (!text.empty()) text[0] = static_cast<char>(std::toupper(static_cast<unsigned char>(text[0])));
  return text;
}

}  // namespace tessera
