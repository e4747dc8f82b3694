// The table of territory benefits, and the checks of an army against it.
#include "server/aids/territory_benefits.hpp"

#include <algorithm>

namespace tessera::aids::benefits {
namespace {

int allowance(const Benefit& benefit, int owned) { return benefit.stacks ? owned : std::min(owned, 1); }

std::string any_of(Lines types) {
  for (std::string& type : types) type = spaced(type);
  return listed(types, "or");
}

std::string gift(const Benefit& benefit) {
  if (benefit.gives == "base") return "+1 base";
  if (benefit.gives == "quality") return "quality up one notch";
  return benefit.gives == "armour" ? "armour up one level" : benefit.text;
}

std::string group_line(Fields rules, Fields group) {
  const std::string territory = group.text("territory");
  return fmt::format(
      "{}: {}, {}{}.", group.text("name"), spaced(group.text("type")), counted(bases(rules, group), "base"),
      territory.empty()
          ? ""
          : fmt::format(" ({}: {})", capitalised(territory), gift(benefit_of(rules, territory))));
}

}  // namespace

const Lines territories{"agricultural", "developed", "hilly",    "woodland",
                        "mountains",    "steppes",   "tropical", "desert"};
const Lines troop_types{"mob",         "light-foot", "medium-foot", "heavy-foot", "cavalry",
                        "light-horse", "camelry",    "elephants",   "other"};

Benefit benefit_of(Fields rules, std::string_view territory) {
  if (territory == "agricultural") return {.gives = "points", .stacks = true, .points = 25};
  if (territory == "developed") return {"base", true, {"mob", "light-foot", "medium-foot"}};
  if (territory == "woodland") return {.gives = "quality", .needs_shooting = true};
  if (territory == "mountains") return {"armour"};
  if (territory == "steppes") return {"base", true, {"cavalry", "light-horse"}};
  if (territory == "tropical") return {"base", false, {"elephants", "light-foot"}};
  if (territory == "desert") return {"base", false, {"camelry", "light-foot"}};
  if (territory != "hilly" || !rules.has("hilly")) return {"nothing"};
  const Fields hilly = rules.part("hilly");
  return {hilly.text("gives"),    hilly.flag("stacks"), hilly.texts("types"), false,
          hilly.number("points"), hilly.text("text")};
}

bool is_for_a_group(const Benefit& benefit) {
  return benefit.gives != "nothing" && benefit.gives != "points";
}

std::string described(const Benefit& benefit) {
  if (benefit.gives == "nothing") return "nothing";
  const char* times = benefit.stacks ? "for each territory" : "once";
  if (benefit.gives == "points") return fmt::format("+{} points, {}", benefit.points, times);
  return fmt::format("{} for one group{}{}, {}", gift(benefit),
                     benefit.types.empty() ? "" : " of " + any_of(benefit.types),
                     benefit.needs_shooting ? " that shoots" : "", times);
}

int left(Fields rules, Fields army, const std::string& territory) {
  const Benefit benefit = benefit_of(rules, territory);
  int count = is_for_a_group(benefit) ? allowance(benefit, army.number(territory)) : 0;
  if (territory == "developed") count -= army.number("legendary");
  for (const Fields group : army.rows("groups")) count -= group.text("territory") == territory ? 1 : 0;
  return count;
}

int points(Fields rules, Fields army) {
  int total = army.number("points");
  for (const std::string& territory : territories) {
    const Benefit benefit = benefit_of(rules, territory);
    if (benefit.gives == "points") total += benefit.points * allowance(benefit, army.number(territory));
  }
  return total;
}

int bases(Fields rules, Fields group) {
  return group.number("bases") + (benefit_of(rules, group.text("territory")).gives == "base" ? 1 : 0);
}

std::string overdrawn(Fields rules, Fields army, const std::string& territory) {
  if (left(rules, army, territory) >= 0) return "";
  return fmt::format("That uses more {0} benefits than the army has. It owns {1}, and {0} gives {2}.",
                     capitalised(territory), army.number(territory), described(benefit_of(rules, territory)));
}

std::string misfit(Fields rules, Fields group) {
  const Benefit benefit = benefit_of(rules, group.text("territory"));
  const bool right_type =
      benefit.types.empty() || std::count(benefit.types.begin(), benefit.types.end(), group.text("type")) > 0;
  if (!right_type || (benefit.needs_shooting && !group.flag("shoots"))) {
    return fmt::format("{} does not qualify: {} gives {}.", group.text("name"),
                       capitalised(group.text("territory")), described(benefit));
  }
  if (bases(rules, group) <= group.number("max")) return "";
  return fmt::format("{} would have {} bases, and its maximum is {}.", group.text("name"),
                     bases(rules, group), group.number("max"));
}

Lines faults(Fields rules, Fields army) {
  Lines all;
  if (army.number("legendary") > 0 && !rules.flag("legendary")) {
    all.emplace_back("The Legendary Units rules are not in use, so the army can take none.");
  }
  for (const std::string& territory : territories) all.push_back(overdrawn(rules, army, territory));
  for (const Fields group : army.rows("groups")) {
    all.push_back(misfit(rules, group));
    if (bases(rules, group) >= group.number("min")) continue;
    all.push_back(
        fmt::format("{} has {}, and its minimum is {}: give it a benefit that adds a base, or buy more.",
                    group.text("name"), counted(bases(rules, group), "base"), group.number("min")));
  }
  std::erase(all, "");
  return all;
}

Lines army_lines(Fields rules, Fields army) {
  Lines owned;
  for (const std::string& territory : territories) {
    if (army.number(territory) > 0)
      owned.push_back(fmt::format("{} {}", army.number(territory), capitalised(territory)));
  }
  Lines lines{fmt::format("{} points, with {}.", points(rules, army),
                          owned.empty() ? "no territory" : listed(owned))};
  if (army.number("legendary") > 0)
    lines.push_back(counted(army.number("legendary"), "extra Legendary unit") + '.');
  for (const Fields group : army.rows("groups")) lines.push_back(group_line(rules, group));
  return lines;
}

}  // namespace tessera::aids::benefits
