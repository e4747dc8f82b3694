#include "server/lists/terms.hpp"

#include <fmt/core.h>

#include "protocol/text.hpp"

namespace tessera::lists {
namespace {

const Dialect meg{"MeG",
                  "UG",
                  true,
                  {{"mediocre", "mediocre", "med,m"},
                   {"competent", "competent", "comp,c"},
                   {"talented", "talented", "tal,t"},
                   {"legendary", "legendary", "leg,legend,l"}},
                  {{"poor", "poor", "p"},
                   {"average", "average,avg,ave", "av,a"},
                   {"superior", "superior,sup", "s"},
                   {"exceptional", "exceptional,exc", "ex,e"}}};

const Dialect adlg{"ADLG",
                   "unit",
                   false,
                   {{"ordinary", "ordinary,ordinaire", "ord,o"},
                    {"competent", "competent", "comp,c"},
                    {"brilliant", "brilliant,brillant", "brill,b"},
                    {"strategist", "strategist,stratege", "strat,s"}},
                   {{"mediocre", "mediocre,mediocres", "med,m"},
                    {"ordinary", "ordinary,ordinaire,ordinaires", "normal,average,standard,ord,o"},
                    {"elite", "elite,elites", "el,e"}}};

constexpr std::string_view chief =
    "c in c,cinc,cic,c i c,commander in chief,general in chief,army commander,army general,general en chef";
constexpr std::string_view ally = "ally,allied,allie,unreliable,peu fiable,non fiable";
constexpr std::string_view general =
    "sub general,sub generals,subgeneral,general,generals,generaux,commander,commanders,sub,subordinate";
constexpr std::string_view manner =
    "professional,instinctive,floating,included,embedded,attached,inclus,independent,reliable,internal,"
    "external,led by,under,leader";

constexpr std::string_view elephants = "elephant,elephants,el,ele,nellies";
constexpr std::string_view foot_and_horse =
    "infantry,infanterie,fantassins,foot,cavalry,cavalerie,cavaliers,horse,horsemen,knight,knights,"
    "chevaliers,cataphract,cataphracts,camel,camels,camelry,chariot,chariots,chars,artillery,artillerie,"
    "wagon,wagons,li,lf,lh,lmi,mi,hi,cv,hc,mc,kn";
constexpr std::string_view armed_men =
    "swordsmen,swordsman,sword,spearmen,spearman,spear,spears,lanciers,pikemen,pike,pikes,piquiers,bowmen,"
    "bow,archers,crossbowmen,crossbow,longbowmen,longbow,handgunners,javelinmen,javelin,javelins,slingers,"
    "sling,lancers,levy,levies,warband,warriors,hoplites,phalanx,legionaries,auxilia,peltasts,"
    "skirmishers,skirmisher,guard,guards,bodyguard,tug,sug,protected,unprotected";

}  // namespace

const Dialect* dialect_of(std::string_view ruleset) {
  if (ruleset == "meg") return &meg;
  return ruleset == "adlg" ? &adlg : nullptr;
}

const Dialect& other_dialect(const Dialect& dialect) { return &dialect == &meg ? adlg : meg; }

std::vector<std::string> terms_in(const Terms& terms, const Words& words) {
  std::vector<std::string> found;
  for (const Term& term : terms) {
    if (words.has(term.spellings)) found.emplace_back(term.name);
  }
  return found;
}

std::vector<std::string> terms_in_cell(const Terms& terms, const Words& cell) {
  for (const Term& term : terms) {
    if (cell.is(term.short_forms)) return {std::string(term.name)};
  }
  return terms_in(terms, cell);
}

Words without_terms(const Terms& terms, Words words) {
  for (const Term& term : terms) words = words.without(term.spellings);
  return words;
}

std::string choice_of(const Terms& terms) {
  std::vector<std::string> names;
  for (const Term& term : terms) names.emplace_back(term.name);
  return listed(names, "or");
}

std::string foreign_term(const Dialect& dialect, std::string_view word, std::string_view kind,
                         const Terms& own) {
  return fmt::format("{} is a {} in {}, but this game is {}. Use {}.", word, kind,
                     other_dialect(dialect).name, dialect.name, choice_of(own));
}

bool has_sure_grade(const Dialect& dialect, const Words& words) {
  const Words rest = without_terms(dialect.qualities, words);
  return !terms_in(dialect.grades, rest).empty() ||
         !terms_in(other_dialect(dialect).grades, without_terms(adlg.qualities, rest)).empty();
}

bool names_troops(const Words& words) {
  return words.has(foot_and_horse) || words.has(armed_men) || words.has("elephant,elephants");
}

bool names_general(const Words& words) {
  const Words rest = words.without("general s,commander s");
  return rest.has(general) || rest.has(chief);
}

bool is_chief(const Words& words) { return words.has(chief); }

bool is_ally(const Words& words) { return words.has(ally); }

bool is_camp(const Words& name) {
  const Words rest = name.without(
      "fortified,unfortified,fortifie,sacred,sacre,mobile,poor,average,superior,"
      "exceptional,ordinary");
  return rest.ends_with("camp,camps,baggage,bagages,fortification,fortifications,obstacle,obstacles");
}

// The light infantry of an "Elephant escort" are no elephants.
bool is_elephant(const Words& name, const Words& details) {
  const std::string_view others =
      "anti elephant,elephant escort,elephant escorts,elephant guard,elephant guards,elephant screen";
  if (details.without(others).has("elephant,elephants") || details.is(elephants)) return true;
  return (name.without(others).has("elephant,elephants") || name.is(elephants)) &&
         !details.has(foot_and_horse);
}

bool is_light(const Dialect& dialect, const Words& words) {
  if (dialect.has_bases) {
    return words.has("sug,sugs") || (words.has("skirmisher,skirmishers") && !words.has("tug,flexible"));
  }
  return words.has(
      "light infantry,light foot,light cavalry,light horse,light camelry,light camels,li,lf,lh,lc,"
      "infanterie legere,cavalerie legere,fantassins legers,cavaliers legers");
}

Words without_roles(const Words& words) {
  const Words rest = words.without(chief).without(general).without(ally).without(manner);
  return without_terms(adlg.grades, without_terms(meg.grades, rest));
}

}  // namespace tessera::lists
