#include "client-cli/verify/encoding.hpp"

#include <iconv.h>

#include <cstdint>
#include <optional>

namespace tessera::verify {
namespace {

using namespace std::string_view_literals;

std::optional<std::string> convert(std::string in, const char* encoding) {
  iconv_t converter = iconv_open("UTF-8", encoding);
  if (reinterpret_cast<std::intptr_t>(converter) == -1) return std::nullopt;
  std::string out(in.size() * 3, '\0');
  char* from = in.data();
  char* to = out.data();
  std::size_t unread = in.size();
  std::size_t room = out.size();
  iconv(converter, &from, &unread, &to, &room);
  iconv_close(converter);
  if (unread != 0) return std::nullopt;
  out.resize(out.size() - room);
  return out;
}

const char* likely_encoding(std::string_view bytes) {
  if (bytes.size() < 4) return "UTF-8";
  if (bytes.starts_with("\0\0"sv)) return "UTF-32BE";
  if (bytes.substr(2).starts_with("\0\0"sv)) return "UTF-32LE";
  if (bytes.starts_with("\xFE\xFF") || bytes[0] == '\0') return "UTF-16BE";
  if (bytes.starts_with("\xFF\xFE") || bytes[1] == '\0') return "UTF-16LE";
  return "UTF-8";
}

}  // namespace

std::string to_utf8(std::string_view bytes) {
  std::string raw(bytes);
  auto converted = convert(raw, likely_encoding(bytes));
  if (!converted) converted = convert(raw, "WINDOWS-1252");
  std::string text = std::move(converted).value_or(std::move(raw));
  while (text.starts_with("\xEF\xBB\xBF")) text.erase(0, 3);
  return text;
}

}  // namespace tessera::verify
