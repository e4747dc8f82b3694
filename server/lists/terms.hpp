// The terms that army lists use, in English and in ADLG's native French.
#pragma once

#include <string>
#include <string_view>
#include <vector>

#include "server/lists/words.hpp"

namespace tessera::lists {

struct Term {
  std::string_view name;
  std::string_view spellings;    // Phrases that mean it anywhere.
  std::string_view short_forms;  // Phrases that mean it only as a whole cell of its own column.
};
using Terms = std::vector<Term>;

// What differs between the rulesets.
struct Dialect {
  std::string_view name;
  std::string_view unit;  // "UG" or "unit".
  bool has_bases = false;
  Terms grades;
  Terms qualities;
};

const Dialect* dialect_of(std::string_view ruleset);
const Dialect& other_dialect(const Dialect& dialect);

std::vector<std::string> terms_in(const Terms& terms, const Words& words);
std::vector<std::string> terms_in_cell(const Terms& terms, const Words& cell);
Words without_terms(const Terms& terms, Words words);
std::string choice_of(const Terms& terms);  // "a, b or c".

// What to say of the other ruleset's word for a `kind` of term, where one of `own` belongs.
std::string foreign_term(const Dialect& dialect, std::string_view word, std::string_view kind,
                         const Terms& own);

// A grade of either ruleset, other than ADLG's two words that a unit's quality shares.
bool has_sure_grade(const Dialect& dialect, const Words& words);
bool names_troops(const Words& words);
bool names_general(const Words& words);
bool is_chief(const Words& words);
bool is_ally(const Words& words);
bool is_camp(const Words& name);
bool is_elephant(const Words& name, const Words& details);
bool is_light(const Dialect& dialect, const Words& words);

// What is left of a general's text without his grade and role.
Words without_roles(const Words& words);

namespace phrases {
inline constexpr std::string_view units = "units,unit,ugs,ug,unit groups,unites,unite";
inline constexpr std::string_view bases = "bases,base,elements,stands,figures,figs";
inline constexpr std::string_view points = "points,point,pts,pt,ap,budget,cost";
inline constexpr std::string_view corps = "corps,command,division,wing,contingent,aile";
inline constexpr std::string_view total = "total,totals,subtotal,sub total,grand total,sum,sous total";
inline constexpr std::string_view break_point =
    "break point,breakpoint,breaking point,breaks on,breaks at,break,bp,demoralisation level,"
    "demoralization level,demoralisation,demoralization,to break";
}  // namespace phrases

}  // namespace tessera::lists
