#include "server/lists/decode.hpp"

#include <fmt/core.h>
#include <iconv.h>
#include <utf8proc.h>

#include <algorithm>
#include <array>
#include <cstdint>
#include <optional>

#include "server/lists/words.hpp"

namespace tessera::lists {
namespace {

using namespace std::string_view_literals;

struct Signature {
  std::string_view start;
  const char* meaning;
};

constexpr std::array other_formats{
    Signature{"PK\x03\x04", "a workbook or a word processor's document"},
    Signature{"\xD0\xCF\x11\xE0", "a workbook or a word processor's document"},
    Signature{"%PDF-", "a PDF"},
    Signature{"{\\rtf", "a word processor's document"},
    Signature{"<?xml", "a workbook or a web page"},
    Signature{"<!DOCTYPE", "a web page"},
    Signature{"<!doctype", "a web page"},
    Signature{"<html", "a web page"},
    Signature{"\x89PNG", "a picture"},
    Signature{"\xFF\xD8\xFF", "a picture"},
};

// UTF-32 comes first because its little-endian mark begins with UTF-16's.
constexpr std::array byte_order_marks{
    Signature{"\xFF\xFE\0\0"sv, "UTF-32LE"},
    Signature{"\0\0\xFE\xFF"sv, "UTF-32BE"},
    Signature{"\xFF\xFE", "UTF-16LE"},
    Signature{"\xFE\xFF", "UTF-16BE"},
};

Refusal not_text(std::string_view what) {
  return {Code::bad_request,
          fmt::format("This is {}, which cannot be read as a list: paste the cells or save as CSV.", what)};
}

std::optional<std::string> converted(std::string_view bytes, const char* encoding) {
  iconv_t converter = iconv_open("UTF-8", encoding);
  if (reinterpret_cast<std::intptr_t>(converter) == -1) return std::nullopt;
  std::string in(bytes);
  std::string out(bytes.size() * 4, '\0');
  char* from = in.data();
  char* to = out.data();
  std::size_t unread = in.size();
  std::size_t room = out.size();
  const bool failed = iconv(converter, &from, &unread, &to, &room) == static_cast<std::size_t>(-1);
  iconv_close(converter);
  if (failed) return std::nullopt;
  out.resize(out.size() - room);
  return out;
}

// UTF-16 with no mark shows itself by a zero beside each Latin letter.
const char* wide_encoding(std::string_view bytes) {
  for (const Signature& mark : byte_order_marks) {
    if (bytes.starts_with(mark.start)) return mark.meaning;
  }
  std::array<std::size_t, 2> zeros{};
  for (std::size_t i = 0; i < bytes.size(); ++i) zeros[i % 2] += bytes[i] == '\0' ? 1 : 0;
  if (zeros[1] > bytes.size() / 4 && zeros[1] > zeros[0] * 4) return "UTF-16LE";
  if (zeros[0] > bytes.size() / 4 && zeros[0] > zeros[1] * 4) return "UTF-16BE";
  return nullptr;
}

// The old Macintosh encoding keeps its small accented letters where Windows has rare letters and
// punctuation, and Cyrillic has whole words with no ASCII in them.
const char* narrow_encoding(std::string_view bytes) {
  int macintosh = 0;
  int western = 0;
  int in_long_runs = 0;
  int run = 0;
  for (const char c : bytes) {
    const auto byte = static_cast<unsigned char>(c);
    if (byte >= 0x87 && byte <= 0x9F && (byte < 0x91 || byte > 0x97)) ++macintosh;
    if (byte >= 0xC0) ++western;
    run = byte >= 0xC0 ? run + 1 : 0;
    if (run >= 4) ++in_long_runs;
  }
  if (in_long_runs * 8 > western) return "Windows-1251";
  return macintosh > western ? "Macintosh" : "Windows-1252";
}

Result<std::string> as_utf8(std::string_view bytes, std::vector<std::string>& notes) {
  if (const char* wide = wide_encoding(bytes)) {
    if (auto text = converted(bytes, wide)) return *text;
    return not_text("a damaged text file");
  }
  const auto controls = std::count_if(bytes.begin(), bytes.end(), [](unsigned char c) { return c < '\t'; });
  if (static_cast<std::size_t>(controls) > 8 + bytes.size() / 50) return not_text("some other kind of file");
  if (auto text = converted(bytes, "UTF-8")) return *text;
  const char* narrow = narrow_encoding(bytes);
  auto text = converted(bytes, narrow);
  if (!text) return Refusal{Code::bad_request, "The file's encoding is not known. Save it as UTF-8."};
  notes.push_back(fmt::format("The file was read as {}. If names look wrong, save it as UTF-8.", narrow));
  return *text;
}

bool is_invisible(utf8proc_int32_t c) {
  return (c != '\t' && utf8proc_category(c) == UTF8PROC_CATEGORY_CC) || c == 0xAD || c == 0x200B ||
         c == 0x200E || c == 0x200F || c == 0x2060 || c == 0xFEFF;
}

// Odd spaces and full-width forms become the ASCII that they stand for.
utf8proc_int32_t plain(utf8proc_int32_t c) {
  if (utf8proc_category(c) == UTF8PROC_CATEGORY_ZS) return ' ';
  return c >= 0xFF01 && c <= 0xFF5E ? c - 0xFEE0 : c;
}

void skip_colour_code(std::string_view& text) {
  if (!text.starts_with('[')) return;
  const std::size_t end = text.find_first_not_of("0123456789;", 1);
  if (end != std::string_view::npos && text[end] == 'm') text.remove_prefix(end + 1);
}

std::vector<std::string> lines_of(std::string_view text) {
  std::vector<std::string> lines(1);
  while (!text.empty()) {
    utf8proc_int32_t c = 0;
    const auto width = utf8proc_iterate(reinterpret_cast<const utf8proc_uint8_t*>(text.data()),
                                        static_cast<utf8proc_ssize_t>(text.size()), &c);
    text.remove_prefix(width > 0 ? static_cast<std::size_t>(width) : 1);
    if (c == 0x1B) skip_colour_code(text);
    if (width <= 0 || (c == '\r' && text.starts_with('\n'))) continue;
    if (c == '\n' || c == '\r' || c == '\v' || c == '\f' || c == 0x85 || c == 0x2028 || c == 0x2029) {
      lines.emplace_back();
    } else if (!is_invisible(c)) {
      std::array<utf8proc_uint8_t, 4> encoded{};
      lines.back().append(encoded.begin(), encoded.begin() + utf8proc_encode_char(plain(c), encoded.data()));
    }
  }
  for (std::string& line : lines) line = composed(line);
  return lines;
}

}  // namespace

Result<std::vector<std::string>> decode_lines(std::string_view bytes, std::vector<std::string>& notes) {
  const auto text = as_utf8(bytes, notes);
  if (!text) return text.refusal();
  return lines_of(*text);
}

Objection check_is_text(std::string_view bytes) {
  for (const Signature& format : other_formats) {
    if (bytes.starts_with(format.start)) return not_text(format.meaning);
  }
  return std::nullopt;
}

}  // namespace tessera::lists
