#include "server/lists/figures.hpp"

#include "protocol/text.hpp"
#include "server/lists/pieces.hpp"
#include "server/lists/terms.hpp"

namespace tessera::lists {
namespace {

std::optional<int> number_by(const Words& words, std::string_view phrases, bool numbers_lead) {
  const auto before = words.number_before(phrases);
  const auto after = words.number_after(phrases);
  return numbers_lead ? (before ? before : after) : (after ? after : before);
}

void add_figures(Items& items, int line, std::string_view text) {
  const Words words = Words(text).without("of,is,army").without(phrases::corps);
  const bool numbers_lead = whole_number(split(words.without(phrases::total).key(), ' ')[0]).has_value();
  const auto add = [&](Kind kind, std::optional<int> value, Form form) {
    if (value) items.push_back({kind, line, tidy(text), {*value, form}});
    return value.has_value();
  };
  if (add(Kind::break_point, number_by(words.without("tugs,ugs,units"), phrases::break_point, false),
          Form::sure)) {
    return;
  }
  add(Kind::total, number_by(words.without("count"), phrases::units, numbers_lead), Form::sure);
  add(Kind::total, number_by(words, "tugs,tug", numbers_lead), Form::tugs);
  add(Kind::total, number_by(words, "sugs,sug", numbers_lead), Form::sugs);
  if (whole_number(words.without(phrases::total).key())) {
    add(Kind::total, words.number_after(phrases::total), Form::leading);
  }
}

}  // namespace

std::optional<Items> read_figures(int line, std::string_view text) {
  // A label and its number may stand in pieces of their own: "Units: 21".
  std::vector<std::string> statements;
  bool awaits_number = false;
  for (const Piece& piece : cut_line(text).pieces) {
    const Words words(piece.text);
    const bool has_number = piece.text.find_first_of("0123456789") != std::string::npos;
    if (awaits_number && has_number && !words.without(phrases::units).without("tugs").has_letters()) {
      const auto number = whole_number(piece.text);
      statements.back() += ' ' + (number ? std::to_string(*number) : piece.text);
    } else {
      statements.push_back(piece.text);
    }
    awaits_number = !has_number;
  }
  const Words all(joined(statements, " "));
  const Words rest = all.without(phrases::break_point).without(phrases::total).without(phrases::units);
  const bool only_figures = !rest.without(phrases::points)
                                 .without(phrases::bases)
                                 .without(all.has(phrases::total) ? phrases::corps : "")
                                 .without("tug,tugs,sug,sugs,army,initiative,number,count,of,is,and,in")
                                 .has_letters();
  const bool labelled = all.starts_with(phrases::total) || all.number_after(phrases::break_point) ||
                        (all.has(phrases::total) && only_figures);
  if (!labelled && !(only_figures && all.has_letters())) return std::nullopt;
  Items items;
  for (const std::string& statement : statements) add_figures(items, line, statement);
  if (items.empty() && !labelled) return std::nullopt;
  if (items.empty()) items.push_back({Kind::heading, line});
  return items;
}

}  // namespace tessera::lists
