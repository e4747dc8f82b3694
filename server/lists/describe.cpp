#include "server/lists/describe.hpp"

#include <fmt/core.h>

#include <algorithm>

#include "protocol/text.hpp"
#include "server/lists/pieces.hpp"

namespace tessera::lists {
namespace {

constexpr std::string_view numerals = "i,ii,iii,iv,v,vi,a,b,c,d,one,two,three,four";
constexpr std::string_view places =
    "1st,2nd,3rd,4th,5th,1er,2e,3e,first,second,third,fourth,left,right,centre,center,main,reserve,allied,"
    "ally,i,ii,iii,iv";

Texts spaced(std::string_view text) {
  Texts words;
  for (const std::string_view word : split(text, ' ')) {
    if (!word.empty()) words.emplace_back(word);
  }
  return words;
}

// Drops the longest run of grade and role words from each end: "Brilliant general Scipio" is Scipio.
std::string name_within(std::string_view text) {
  Texts words = spaced(text);
  const auto only_roles = [](auto first, auto last) {
    return without_roles(Words(joined({first, last}, " "))).without("a,the,with").empty();
  };
  const auto longest = [&] { return std::min<std::ptrdiff_t>(std::ssize(words), 8); };
  for (auto n = longest(); n > 0; --n) {
    if (!only_roles(words.begin(), words.begin() + n)) continue;
    if (n > 1 || !Words(words[0]).is("a,the") || words.size() == 1)
      words.erase(words.begin(), words.begin() + n);
    break;
  }
  for (auto n = longest(); n > 0; --n) {
    if (!only_roles(words.end() - n, words.end())) continue;
    words.erase(words.end() - n, words.end());
    break;
  }
  return joined(words, " ");
}

std::string type_among(const Dialect& dialect, const Texts& details) {
  std::string first;
  for (const std::string& detail : details) {
    const Words words = without_terms(dialect.qualities, Words(detail));
    if (is_measure(detail) || words.without("tug,sug,protected,unprotected").empty()) continue;
    if (names_troops(words)) return detail;
    if (first.empty()) first = detail;
  }
  return first;
}

}  // namespace

Result<General> describe_general(const Dialect& dialect, int line, const Texts& texts) {
  General general;
  const Words all(joined(texts, " "));
  const auto grades = terms_in(dialect.grades, all);
  if (grades.size() > 1) {
    return fault_at(line, fmt::format("there is more than one grade here ({}). Give each general a line of "
                                      "his own, with one grade.",
                                      listed(grades)));
  }
  const Dialect& other = other_dialect(dialect);
  if (const auto foreign = terms_in(other.grades, all); grades.empty() && !foreign.empty()) {
    return fault_at(line, foreign_term(dialect, foreign[0], "grade", dialect.grades));
  }
  if (!grades.empty()) general.grade = grades[0];
  if (is_chief(all)) general.chief = true;
  if (is_ally(all)) general.ally = true;
  for (const std::string& text : texts) {
    const std::string name = name_within(text);
    if (!Words(name).has_letters() || is_measure(name)) continue;
    general.name = name;
    break;
  }
  return general;
}

Result<Unit> describe_unit(const Dialect& dialect, int line, const Texts& texts) {
  Unit unit{texts.front()};
  const Texts rest(texts.begin() + 1, texts.end());
  const Words name(unit.name);
  const Words details(joined(rest, " "));
  auto qualities = terms_in(dialect.qualities, details);
  if (qualities.empty()) qualities = terms_in(dialect.qualities, name);
  const bool only_some = std::any_of(rest.begin(), rest.end(), [&](const std::string& detail) {
    const Words words(detail);
    const Words number = without_terms(dialect.qualities, words).without("x,of,them,which,are,is");
    return !terms_in(dialect.qualities, words).empty() &&
           (whole_number(number.key()) || number.is("one,two,half"));
  });
  if (qualities.size() > 1 || only_some) {
    return fault_at(line, fmt::format("{} has more than one quality. Give each quality a line of its own.",
                                      in_quotes(unit.name)));
  }
  if (!qualities.empty()) unit.quality = qualities[0];
  if (std::string type = type_among(dialect, rest); !type.empty()) unit.type = std::move(type);
  if (is_elephant(name, details)) unit.elephant = true;
  // A name such as "Light Horse" yields to a stated type such as "Medium cavalry".
  const bool weight_stated = !dialect.has_bases && details.has("medium,heavy");
  if (is_light(dialect, weight_stated ? details : Words(joined(texts, " ")))) unit.light = true;
  return unit;
}

std::string take_corps(std::string& text) {
  const Texts words = spaced(text);
  const auto word = [&](std::size_t i) { return Words(i < words.size() ? words[i] : ""); };
  std::size_t length = word(0).is(places) || whole_number(word(0).key()) ? 1 : 0;
  if (word(length).is(phrases::corps)) {
    ++length;
    if (whole_number(word(length).key()) || word(length).is(numerals)) ++length;
  } else if (!Words(text).is("left,right,centre,center,reserve,vanguard,rearguard,left flank,right flank")) {
    return "";
  } else {
    length = words.size();
  }
  const auto end = words.begin() + static_cast<std::ptrdiff_t>(length);
  text = joined({end, words.end()}, " ");
  return joined({words.begin(), end}, " ");
}

}  // namespace tessera::lists
