#include "tests/lists/reading.hpp"

#include "protocol/text.hpp"
#include "server/lists/reader.hpp"

namespace tessera::lists::test {
namespace {

std::string summary(const Unit& unit) {
  std::string text = unit.name.substr(0, unit.name.find_last_not_of("0123456789 ") + 1);
  if (unit.quality) text += ' ' + *unit.quality;
  if (unit.elephant == true) text += " elephant";
  if (unit.light == true) text += " light";
  return unit.general ? text + " @" + *unit.general : text;
}

}  // namespace

std::string generals(std::string_view ruleset, std::string_view list) {
  const auto reading = read_army(ruleset, list);
  if (!reading) return reading.refusal().message;
  std::vector<std::string> texts;
  for (const General& general : reading->army.generals) {
    texts.push_back(general.name + ' ' + general.grade + (general.chief == true ? " chief" : "") +
                    (general.ally == true ? " ally" : ""));
  }
  return joined(texts, ", ");
}

std::string units(std::string_view ruleset, std::string_view list) {
  const auto reading = read_army(ruleset, list);
  if (!reading) return reading.refusal().message;
  const auto all = reading->army.units.value_or(std::vector<Unit>());
  std::vector<std::string> texts;
  for (std::size_t first = 0, end = 0; first < all.size(); first = end) {
    while (end < all.size() && summary(all[end]) == summary(all[first])) ++end;
    texts.push_back(std::to_string(end - first) + ' ' + summary(all[first]));
  }
  return joined(texts, ", ");
}

std::string army(std::string_view ruleset, std::string_view list) {
  return generals(ruleset, list) + "; " + units(ruleset, list);
}

std::string notes(std::string_view ruleset, std::string_view list) {
  const auto reading = read_army(ruleset, list);
  return reading ? joined(reading->notes, "\n") : reading.refusal().message;
}

std::string refusal(std::string_view ruleset, std::string_view list) {
  const auto reading = read_army(ruleset, list);
  return reading ? "accepted" : reading.refusal().message;
}

std::string replaced(std::string text, std::string_view from, std::string_view to) {
  for (auto at = text.find(from); at != std::string::npos; at = text.find(from, at + to.size())) {
    text.replace(at, from.size(), to);
  }
  return text;
}

}  // namespace tessera::lists::test
