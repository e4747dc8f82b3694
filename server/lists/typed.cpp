#include "server/lists/typed.hpp"

#include <fmt/core.h>

#include <algorithm>
#include <span>

#include "protocol/limits.hpp"
#include "protocol/text.hpp"
#include "server/lists/describe.hpp"
#include "server/lists/figures.hpp"
#include "server/lists/pieces.hpp"

namespace tessera::lists {
namespace {

constexpr std::size_t most_pieces = 100;

// What a list says about itself.
constexpr std::string_view particulars =
    "initiative,army name,army list,list name,list number,list no,army,armee,list,liste,player,joueur,name,"
    "club,date,year,period,book,terrain,terrains,territory,homeland,notes,note,source,exported,event,email,"
    "pbs,scouting,points,budget,size,format,allies,ruleset,rules";

constexpr std::string_view headings =
    "generals,commanders,units,troops,ugs,tugs,sugs,qty,quantity,count,no,unit,ug,name,type,quality,grade,"
    "bases,points,pts,cost,and,the,other,core,optional,army,list";

// The pieces that tell of one general or one kind of unit.
struct Clause {
  Texts texts;
  Number count;
  std::vector<int> loose_numbers;
};

Words words_of(const Clause& clause) { return Words(joined(clause.texts, " ")); }

bool has_grade(const Dialect& dialect, const Words& words) {
  return has_sure_grade(dialect, words) || !terms_in(dialect.grades, words).empty();
}

bool is_general(const Dialect& dialect, const Clause& clause) {
  const Words words = words_of(clause);
  const bool sure = has_sure_grade(dialect, words);
  if (clause.count.form == Form::none && sure && !names_troops(Words(clause.texts.front()))) return true;
  if (names_troops(words)) return false;
  if (sure || names_general(words)) return true;
  return clause.count.form == Form::none && has_grade(dialect, words) &&
         (is_ally(words) || without_roles(words).empty() || words.has("included,inclus"));
}

// A count opens a new clause: "4 Hastati, 2 Triarii", or "Mago; Competent; 5; Gauls".
bool opens_clause(const Dialect& dialect, const Clause& current, const Pieces& pieces, std::size_t i,
                  const std::string& after_count) {
  if (current.texts.empty() || pieces[i].bracketed) return false;
  if (Words(after_count).starts_with("with,of,are,have,is,has")) return false;
  if (!after_count.empty()) return without_terms(dialect.qualities, Words(after_count)).has_letters();
  return i + 1 < pieces.size() && current.count.form == Form::none && has_grade(dialect, words_of(current)) &&
         !names_troops(words_of(current)) && !is_measure(pieces[i + 1].text) &&
         without_roles(Words(pieces[i + 1].text)).has_letters();
}

std::vector<Clause> clauses_of(const Dialect& dialect, const Pieces& pieces) {
  std::vector<Clause> clauses(1);
  for (std::size_t i = 0; i < pieces.size(); ++i) {
    std::string rest = pieces[i].text;
    const auto count = take_count(rest);
    if (count && opens_clause(dialect, clauses.back(), pieces, i, rest)) clauses.emplace_back();
    Clause& clause = clauses.back();
    const bool bare = count && count->form == Form::leading;
    if (count && clause.texts.empty() && clause.count.form == Form::leading && !dialect.has_bases) {
      clause.loose_numbers.push_back(clause.count.value);
      clause.count = {};
    }
    if (count && clause.count.form == Form::none && (clause.texts.empty() || (!bare && rest.empty()))) {
      clause.count = *count;
      if (!rest.empty()) clause.texts.push_back(rest);
    } else if (bare && rest.empty()) {
      clause.loose_numbers.push_back(count->value);
    } else {
      clause.texts.push_back(pieces[i].text);
    }
  }
  std::erase_if(clauses, [](const Clause& clause) { return clause.texts.empty(); });
  return clauses;
}

// Takes the "8 bases of" off "8 bases of Phalanx", and the 8 off the rest of "2 x 8 Phalanx".
bool take_bases(Clause& clause) {
  Texts& texts = clause.texts;
  const bool stated = words_of(clause).has(phrases::bases);
  const auto words = split(texts.front(), ' ');
  if (!whole_number(words[0]) && !Words(words[0]).is("of")) return stated || !clause.loose_numbers.empty();
  const auto name = std::find_if(words.begin(), words.end(), [](std::string_view word) {
    return Words(word).without(phrases::bases).without("of,x").has_letters();
  });
  if (name != words.end()) {
    texts.front() = joined({name, words.end()}, " ");
  } else if (texts.size() > 1) {
    texts.erase(texts.begin());
  }
  return true;
}

// The ends of "Slingers 6 bases" and "Knights elite 26" are no part of the name.
void split_off_measure(const Dialect& dialect, Texts& texts) {
  const auto words = split(texts.front(), ' ');
  const auto number = std::find_if(words.begin() + 1, words.end(), is_measure);
  const std::string tail = joined({number, words.end()}, " ");
  if (!is_measure(tail)) return;
  if (whole_number(tail) && terms_in(dialect.qualities, Words(*(number - 1))).empty()) return;
  texts.front() = joined({words.begin(), number}, " ");
  texts.push_back(tail);
}

class LineReader {
 public:
  LineReader(const Dialect& dialect, int line, std::string_view text)
      : dialect_(dialect), line_(line), text_(tidy(trimmed(text, " \t;,|"))), cut_(cut_line(text)) {}

  Result<Items> read() {
    if (cut_.pieces.empty()) return Items{item(Kind::gap)};
    if (Words(text_).without(headings).empty()) return Items{item(Kind::heading)};
    if (is_remark()) return Items{item(Kind::aside)};
    if (cut_.pieces.size() > most_pieces)
      return fault_at(line_, "this is too much for one line. Give each kind of unit a line of its own.");
    take_corps_label();
    auto clauses = clauses_of(dialect_, cut_.pieces);
    for (Clause& clause : clauses) {
      if (auto objection = add(clause, clauses.size() > 1 && &clause == &clauses.front())) return *objection;
    }
    if (items_.empty()) items_.push_back(item(Kind::aside));
    return items_;
  }

 private:
  Item item(Kind kind) const { return {kind, line_, text_}; }

  bool is_remark() const {
    const Words first(cut_.pieces[0].text);
    if (text_.starts_with("//") || text_.starts_with("```") || first.is("notes,note")) return true;
    const Words all(text_);
    if (has_sure_grade(dialect_, all) || names_general(all)) return false;
    return !first.without(particulars).has_letters() && first.starts_with(particulars);
  }

  void take_corps_label() {
    std::string& first = cut_.pieces[0].text;
    corps_ = take_corps(first);
    if (corps_.empty()) return;
    items_.push_back({Kind::corps, line_, corps_});
    if (first.empty()) cut_.pieces.erase(cut_.pieces.begin());
  }

  Objection add(Clause& clause, bool leads_others) {
    const Words words = words_of(clause);
    const bool counted = clause.count.form != Form::none;
    const bool heads_corps = !corps_.empty() && !counted;
    const bool commands = heads_corps || (leads_others && !counted);
    if (is_general(dialect_, clause) || (commands && has_grade(dialect_, words) && !names_troops(words))) {
      return add_general(clause.texts, clause.count.value);
    }
    if (heads_corps) {
      items_.front().general.name = clause.texts.front();
      return std::nullopt;
    }
    if (is_camp(Words(clause.texts.front())) || !words.has_letters()) {
      items_.push_back({Kind::aside, line_, clause.texts.front()});
      return std::nullopt;
    }
    if (auto objection = add_included_general(clause)) return objection;
    return add_unit(clause);
  }

  // "2 Competent generals" are two; the 2 of "2 Mago Competent" only numbers him.
  Objection add_general(const Texts& texts, int count) {
    auto general = describe_general(dialect_, line_, texts);
    if (!general) return general.refusal();
    if (is_ally(Words(corps_))) general->ally = true;
    Item made = item(Kind::general);
    made.general = *general;
    const bool several = Words(joined(texts, " ")).has("generals,commanders,generaux");
    const auto copies = several && general->name.empty() ? static_cast<std::size_t>(count) : 1;
    items_.insert(items_.end(), std::min(copies, limits::generals + 1), made);
    return std::nullopt;
  }

  // "1 Heavy cavalry, elite (included Competent general)".
  Objection add_included_general(Clause& clause) {
    Texts& texts = clause.texts;
    const auto first = std::find_if(texts.begin() + 1, texts.end(), [&](const std::string& text) {
      return has_sure_grade(dialect_, Words(text)) || names_general(Words(text));
    });
    const Texts his(first, texts.end());
    if (has_grade(dialect_, Words(joined(his, " ")))) {
      texts.erase(first, texts.end());
      return add_general(his, 1);
    }
    if (!has_sure_grade(dialect_, Words(texts.front()))) return std::nullopt;
    return fault_at(line_, fmt::format("{} names both a general's grade and troops. Give each its own line.",
                                       in_quotes(text_)));
  }

  Objection add_unit(Clause& clause) {
    Item made = item(Kind::unit);
    made.number = clause.count;
    if (clause.count.form == Form::none && starts_with_bad_count(clause.texts[0]) &&
        !Words(text_).has("bc,bce,ad,ce")) {
      return fault_at(line_, fmt::format("{} does not begin with a count. Write a whole number, such as 4.",
                                         in_quotes(clause.texts[0])));
    }
    split_off_measure(dialect_, clause.texts);
    if (dialect_.has_bases) {
      if (is_name_and_number(clause)) made.number = {clause.loose_numbers[0], Form::trailing};
      made.states_bases = take_bases(clause) && made.number.form != Form::trailing;
    } else if (auto objection = weigh_loose_numbers(clause, made.number)) {
      return objection;
    }
    auto unit = describe_unit(dialect_, line_, clause.texts);
    if (!unit) return unit.refusal();
    made.unit = *unit;
    if (auto objection = read_foreign_quality(clause, made)) return objection;
    if (made.number.form == Form::none && cut_.label) made.number = {*cut_.label, Form::label};
    if (made.number.form == Form::none && !is_plainly_unit(clause, *unit)) {
      const bool is_heading = cut_.emphatic || Words(text_).ends_with(phrases::corps);
      made.kind = is_heading ? Kind::aside : Kind::unmarked;
    }
    if (made.number.form == Form::leading && !clause.loose_numbers.empty() && dialect_.has_bases) {
      made.number.form = Form::serial;
    }
    items_.push_back(made);
    return std::nullopt;
  }

  // MeG's "Huns: 4", where nothing else on the line shows that the number is bases.
  bool is_name_and_number(const Clause& clause) const {
    return clause.count.form == Form::none && !cut_.label && clause.texts.size() == 1 &&
           clause.loose_numbers.size() == 1 && clause.loose_numbers[0] <= most_bases;
  }

  // Else the other ruleset's word would pass for a troop type, and the unit would have no quality.
  Objection read_foreign_quality(const Clause& clause, Item& made) const {
    if (made.unit.quality || (made.number.form == Form::none && !made.states_bases)) return std::nullopt;
    const Dialect& other = other_dialect(dialect_);
    for (const std::string& detail : std::span(clause.texts).subspan(1)) {
      const auto foreign = terms_in(other.qualities, Words(detail));
      if (foreign.empty() || without_terms(other.qualities, Words(detail)).has_letters()) continue;
      const auto own = terms_in_cell(dialect_.qualities, Words(detail));
      if (own.empty())
        return fault_at(line_, foreign_term(dialect_, foreign[0], "quality", dialect_.qualities));
      made.unit.quality = own[0];
      if (made.unit.type == detail) made.unit.type.reset();
    }
    return std::nullopt;
  }

  Objection weigh_loose_numbers(const Clause& clause, Number& number) const {
    if (number.form != Form::none || clause.loose_numbers.empty()) return std::nullopt;
    if (clause.loose_numbers.size() > 1 && names_troops(words_of(clause))) {
      return fault_at(line_,
                      "it is not clear which number is the count. Put the count first, or paste the "
                      "column headings too.");
    }
    number = {clause.loose_numbers[0], Form::trailing};
    return std::nullopt;
  }

  bool is_plainly_unit(const Clause& clause, const Unit& unit) const {
    const Words details(joined({clause.texts.begin() + 1, clause.texts.end()}, " "));
    if (names_troops(details) || details.has(phrases::bases)) return true;
    if (has_grade(dialect_, words_of(clause))) return names_troops(words_of(clause));
    return unit.quality || (cut_.bulleted && !cut_.emphatic);
  }

  const Dialect& dialect_;
  int line_;
  std::string text_;
  CutLine cut_;
  std::string corps_;
  Items items_;
};

}  // namespace

Result<Items> read_typed(const Dialect& dialect, int line, std::string_view text) {
  if (auto figures = read_figures(line, text)) return *figures;
  return LineReader(dialect, line, text).read();
}

}  // namespace tessera::lists
