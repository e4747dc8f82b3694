#include "server/lists/pieces.hpp"

#include <algorithm>
#include <cctype>

#include "protocol/text.hpp"
#include "server/lists/terms.hpp"

namespace tessera::lists {
namespace {

constexpr auto npos = std::string_view::npos;
constexpr std::string_view digits = "0123456789";

bool is_digit(char c) { return c >= '0' && c <= '9'; }
bool is_letter(char c) { return std::isalpha(static_cast<unsigned char>(c)) != 0; }

void replace_all(std::string& text, std::string_view from, std::string_view to) {
  for (auto at = text.find(from); at != npos; at = text.find(from, at + to.size())) {
    text.replace(at, from.size(), to);
  }
}

// The length of whichever of the starts the text has.
std::size_t start_among(std::string_view text, std::initializer_list<std::string_view> starts) {
  for (const std::string_view start : starts) {
    if (text.starts_with(start)) return start.size();
  }
  return 0;
}

std::size_t tag_length(std::string_view text) {
  if (text[0] != '<' && text[0] != '[') return 0;
  const std::size_t end = text.substr(0, 200).find(text[0] == '<' ? '>' : ']');
  if (end == npos) return 0;
  const Words tag(text.substr(0, end));
  const bool known = tag.is("b,i,u,em,strong,p,br,li,ul,ol,list,code,quote,span,div") ||
                     tag.starts_with("span,font,size,color,a href");
  // "[LI]" is light infantry.
  return known && !(text[0] == '[' && tag.is("li")) ? end + 1 : 0;
}

std::size_t bullet_length(std::string_view text) {
  return start_among(text,
                     {"-", "*", "+", ">", "o ", "o\t", "•", "·", "◦",      "▪",      "■",   "●",   "○",
                      "‣", "⁃", "–", "—", "►",  "➢",   "→", "✓", "\uF0B7", "\uF0A7", "[ ]", "[x]", "[*]"});
}

// "2.", "2)", "(2)", "#2", "UG 2:" or "b)".
std::optional<int> take_label(std::string_view& text) {
  if (text.size() > 2 && is_letter(text[0]) && text.substr(1, 2) == ") ") {
    text.remove_prefix(3);
    return 1;
  }
  const std::size_t first = start_among(text, {"(", "#", "UG ", "UG", "ug ", "Unit ", "unit ", "UNIT "});
  const std::size_t end = text.find_first_not_of(digits, first);
  if (end == npos || end == first) return std::nullopt;
  const bool closed =
      text[end] == ')' || (text[end] == '.' && end + 1 < text.size() && !is_digit(text[end + 1]));
  if (!closed && (first == 0 || text[0] == '(')) return std::nullopt;
  const auto label = whole_number(text.substr(first, end - first));
  text = trimmed(text.substr(end + (closed ? 1 : 0)));
  return label;
}

std::size_t separator_length(std::string_view text, std::size_t at) {
  const std::string_view rest = text.substr(at);
  const std::size_t joiner = start_among(rest, {" and ", " & ", " et ", ". "});
  if (joiner > 0 && joiner < rest.size() && is_digit(rest[joiner])) return joiner;
  return start_among(rest, {",", ";", "\t", "|", ":", "=", "@", "  ", " - ", " + ", " / ", "--", "–", "—"});
}

Pieces pieces_of(std::string_view text) {
  Pieces pieces(1);
  int depth = 0;
  for (std::size_t at = 0; at < text.size();) {
    const char c = text[at];
    const int step = (c == '(' || c == '[' ? 1 : 0) - (c == ')' || c == ']' ? 1 : 0);
    depth = std::max(0, depth + step);
    const std::size_t skip = step != 0 ? 1 : separator_length(text, at);
    if (skip > 0) {
      pieces.push_back({"", depth > 0});
    } else if (c != '"') {
      pieces.back().text += c;
    }
    at += std::max<std::size_t>(skip, 1);
  }
  for (Piece& piece : pieces) piece.text = tidy(trimmed(piece.text, " .-"));
  std::erase_if(pieces, [](const Piece& piece) { return Words(piece.text).empty(); });
  return pieces;
}

// "x", but not the first letter of "Xystophoroi" after a space.
std::size_t times_length(std::string_view text, bool touches_number) {
  if (const std::size_t sign = start_among(text, {"×", "*"})) return sign;
  if (start_among(text, {"x", "X"}) == 0) return 0;
  return touches_number || text.size() == 1 || !is_letter(text[1]) ? 1 : 0;
}

bool measures_something_else(const Words& rest) {
  return rest.starts_with(phrases::bases) || rest.starts_with(phrases::points) ||
         rest.starts_with("bc,bce,ad,ce,mm,handed,hw,cards,each");
}

std::optional<Number> take_leading_count(std::string& text) {
  std::string_view rest = text;
  const std::size_t sign = times_length(rest, false);
  rest = trimmed(rest.substr(sign));
  const std::size_t end = std::min(rest.find_first_not_of("0123456789."), rest.size());
  const auto value = whole_number(rest.substr(0, end));
  if (!value) return std::nullopt;
  rest.remove_prefix(end);
  const bool touches = !rest.empty() && rest[0] != ' ';
  rest = trimmed(rest);
  const std::size_t times = times_length(rest, touches);
  // "4Hastati" has a count, but "1st Legion" and "2-4 Triarii" have none.
  const bool capital_follows =
      !rest.empty() && rest[0] >= 'A' && rest[0] <= 'Z' && !Words(rest).starts_with("st,nd,rd,th");
  if (touches && times == 0 && !capital_follows) return std::nullopt;
  rest = trimmed(rest.substr(times));
  Number count{*value, sign + times > 0 ? Form::times : Form::leading};
  const Words words(rest);
  if (measures_something_else(words)) return std::nullopt;
  if (words.starts_with(phrases::units) || words.starts_with("tug,tugs,sug,sugs")) count.form = Form::sure;
  if (words.starts_with("units,unit,ugs,ug")) {
    rest = trimmed(rest.substr(std::min(rest.find(' '), rest.size())));
    rest.remove_prefix(start_among(rest, {"of ", "OF ", "Of "}));
  }
  text = std::string(rest);
  return count;
}

std::optional<Number> take_spelled_count(std::string& text) {
  const std::size_t space = text.find(' ');
  if (space == npos || Words(text.substr(space)).starts_with("hundred,thousand,handed")) return std::nullopt;
  const Words first(text.substr(0, space));
  int value = 0;
  for (const std::string_view word :
       split("one,two,three,four,five,six,seven,eight,nine,ten,eleven,twelve", ',')) {
    ++value;
    if (!first.is(word)) continue;
    text = std::to_string(value) + text.substr(space);
    return take_leading_count(text);
  }
  return std::nullopt;
}

std::optional<Number> take_trailing_count(std::string& text) {
  const std::size_t last = text.find_last_not_of(digits);
  if (last == npos) return std::nullopt;
  for (const std::string_view sign : {" x", " X", "×", " x ", " X ", "× "}) {
    const auto value = whole_number(std::string_view(text).substr(last + 1));
    if (!value || !std::string_view(text).substr(0, last + 1).ends_with(sign)) continue;
    text = tidy(text.substr(0, last + 1 - sign.size()));
    return Number{*value, Form::times};
  }
  return std::nullopt;
}

}  // namespace

std::string without_markup(std::string_view text) {
  std::string plain;
  while (!text.empty()) {
    const std::size_t skip = std::max(tag_length(text), start_among(text, {"**", "__", "`"}));
    if (skip == 0) plain += text[0];
    text.remove_prefix(std::max<std::size_t>(skip, 1));
  }
  replace_all(plain, "&nbsp;", " ");
  replace_all(plain, "&amp;", "&");
  return plain;
}

CutLine cut_line(std::string_view line) {
  CutLine cut;
  const std::string plain = without_markup(line);
  std::string_view text = trimmed(plain);
  cut.emphatic = text.ends_with(':') || text.starts_with("==") || text.starts_with("--") ||
                 (line.starts_with("**") && trimmed(line).ends_with("**"));
  while (text.starts_with('#') && (text.size() == 1 || !is_digit(text[1]))) {
    cut.emphatic = true;
    text = trimmed(text.substr(1));
  }
  while (const std::size_t bullet = bullet_length(text)) {
    cut.bulleted = true;
    text = trimmed(text.substr(bullet));
  }
  cut.label = take_label(text);
  cut.pieces = pieces_of(trimmed(text, " *_"));
  return cut;
}

std::optional<Number> take_count(std::string& text) {
  if (auto count = take_leading_count(text)) return count;
  if (auto count = take_spelled_count(text)) return count;
  return take_trailing_count(text);
}

bool starts_with_bad_count(std::string_view text) {
  const std::string_view first = text.substr(0, text.find(' '));
  return first.size() < text.size() && first.find_first_of(digits) != npos && !whole_number(first) &&
         first.find_first_not_of("0123456789.-/+?~") == npos &&
         !measures_something_else(Words(text.substr(first.size())));
}

bool is_measure(std::string_view text) {
  if (text.find_first_of(digits) == npos) return false;
  std::string spaced(text);
  std::replace_if(spaced.begin(), spaced.end(), is_digit, ' ');
  return Words(spaced).without(phrases::bases).without(phrases::points).without("x,each,of,per").empty();
}

}  // namespace tessera::lists
