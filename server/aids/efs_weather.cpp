// Eastern Front weather: what is in force follows from this turn's result and the last.
#include <algorithm>

#include "server/aids/kit.hpp"

namespace tessera::aids {
namespace {

constexpr const char* short_supply =
    "Supply: a line of communication is 5 hexes, not 7, and a road net 15, not 21.";
constexpr const char* main_roads = "Main roads cost 1 MP a hex; motorways stay at 1/2 MP.";
constexpr const char* firm_swamps = "Motorized and orange MA units may enter swamps.";
constexpr const char* slow_rail = "Axis rail conversion costs 2 points a hex.";
constexpr const char* no_overruns = "No CAB and no overruns.";

std::string drm(Fields state, std::string_view key) {
  const Fields drms = state.part("drms");
  return drms.has(key) ? "DRM " + with_sign(drms.number(key)) : "a DRM that is still to be entered";
}

Lines mud_effects(Fields state) {
  return {short_supply,
          main_roads,
          "On a minor road, pay for the hex's other terrain, but not for woods. Green MA units on one cannot "
          "move.",
          "Crossing a river costs +2 MP. No infiltration movement.",
          no_overruns,
          "Artillery support is halved, rounding down. Towns give +1 DRM in combat.",
          "A motorized unit's ZOC reaches only into adjacent cities and towns, and along roads and railways.",
          slow_rail,
          "Air transport from a town needs an engineer there.",
          fmt::format("Air readiness rolls take {}.", drm(state, "mud_air")),
          fmt::format("Soviet replacement rolls take {}.", drm(state, "mud_replacements"))};
}

Lines effects(Fields state) {
  const Fields now = state.part("now");
  const std::string weather = now.text("weather");
  Lines lines;
  if (now.flag("lingering_mud")) lines.emplace_back("Until the next turn, these apply in woods hexes only:");
  if (weather == "mud" || now.flag("lingering_mud")) append(lines, mud_effects(state));
  if (weather == "frost")
    append(lines, {"Minor roads cost 1 MP a hex.", firm_swamps, "Overruns are allowed in swamps."});
  if (weather == "snow") {
    append(lines,
           {short_supply, main_roads, "Minor roads cost 2 MP a hex. Crossing a major river costs +1 MP.",
            "ZOCs reach across major river, lake and inland sea hexsides.", firm_swamps, no_overruns,
            "Attacks across a major river are not halved.", slow_rail});
  }
  if (now.flag("storms")) {
    lines.push_back(
        fmt::format("Storms: both sides' air units go from the Ready Box to the Flown Box, and roll to "
                    "return with {}.",
                    drm(state, "storm_air")));
  }
  return lines;
}

std::string headline(Fields now) {
  const std::string weather = now.text("weather");
  return fmt::format("{}{}{}{}.", weather == "snow" ? "Snow/Arctic" : capitalised(weather),
                     now.flag("lingering_mud") ? ", with lingering mud in woods" : "",
                     now.flag("first_frost") ? " (it takes a second Frost in a row to end it)" : "",
                     now.flag("storms") ? ", with storms" : "");
}

bool is_settled(Fields state, const Scene& scene) {
  return state.has("now") && state.part("now").number("turn") == scene.turn;
}

// `result` has `weather` and `storms`. Settling a turn again starts from the same earlier weather.
void settle(Table& table, Fields result, std::string_view how) {
  if (!is_settled(table.state, table.scene)) table.state.set("before", table.state.part("now"));
  const Fields before = table.state.part("before");
  const std::string weather = result.text("weather");
  const bool second_frost = before.flag("first_frost") && before.number("turn") == table.scene.turn - 1;
  const bool snow_holds = weather == "frost" && before.text("weather") == "snow" && !second_frost;
  Sheet now = table.state.edit("now");
  now.set("turn", table.scene.turn)
      .set("weather", snow_holds ? "snow" : weather)
      .set("first_frost", snow_holds)
      .set("lingering_mud", weather == "dry" && before.text("weather") == "mud")
      .set("storms", result.flag("storms"));
  table.desk.note(fmt::format("{} {}. In force: {}", how, capitalised(weather), headline(now)));
}

void roll_weather(Table& table) {
  const auto rows = table.state.rows("results");
  if (rows.empty()) return;
  const int sides = rows.back().number("up_to");
  const int face = table.die(sides);
  const auto row =
      std::find_if(rows.begin(), rows.end(), [&](Fields one) { return face <= one.number("up_to"); });
  settle(table, *row, fmt::format("The weather d{} shows {}:", sides, face));
}

Objection answer(Call& call) {
  call.result.merge(call.state.part("now"))
      .erase("turn")
      .erase("first_frost")
      .set("effects", effects(call.state));
  return std::nullopt;
}

Objection set(Call& call) {
  const bool again = is_settled(call.state, call.scene);
  settle(call, call.in,
         fmt::format("{} {}", call.scene.names[call.seat], again ? "corrects the result to" : "enters"));
  return answer(call);
}

Objection roll(Call& call) {
  roll_weather(call);
  return answer(call);
}

std::string table_line(Fields state) {
  Lines rows;
  int last = 0;
  for (const Fields row : state.rows("results")) {
    const int top = row.number("up_to");
    rows.push_back(fmt::format("{}{} {}{}", top > last + 1 ? fmt::format("{}-", last + 1) : "", top,
                               row.text("weather"), row.flag("storms") ? " with storms" : ""));
    last = top;
  }
  return fmt::format("d{} each turn: {}.", last, joined(rows, ", "));
}

Objection table(Call& call) {
  int last = 0;
  for (const Fields row : call.in.rows("results")) {
    if (row.number("up_to") <= last)
      return bad_choice("results", "Each row's \"up_to\" must be above the last.");
    last = row.number("up_to");
  }
  if (last < 2)
    return bad_choice("results", "The last row's \"up_to\" is the size of the die, so 2 or more.");
  call.state.merge(call.in);
  call.tell("enters the weather table, " + table_line(call.state));
  return std::nullopt;
}

Objection drop_table(Call& call) {
  call.state.erase("results");
  call.tell("puts the weather table away. Enter each turn's result from now on.");
  return std::nullopt;
}

Objection drms(Call& call) {
  call.state.set("drms", call.in);
  call.tell(fmt::format(
      "enters the modifiers: air readiness {} in storms and {} in mud; Soviet replacements {} in mud.",
      drm(call.state, "storm_air"), drm(call.state, "mud_air"), drm(call.state, "mud_replacements")));
  return std::nullopt;
}

Steps steps(const Look& look) {
  const Choice weather = ask::one_of("weather", "Result", {"dry", "mud", "frost", "snow"});
  const Choice storms = ask::yes_no("storms", "With storms");
  const bool settled = is_settled(look.state, look.scene);
  const auto once =
      too_late_if(settled, "This turn already has its weather. Put a mistake right with \"correct\".");
  const auto no_table =
      too_early_if(!look.state.has("results"), "There is no weather table. Enter one with \"table\".");
  return {
      {.id = "set",
       .label = "Enter this turn's weather result",
       .run = set,
       .closed = once,
       .choices = {weather, storms}},
      {.id = "roll",
       .label = "Roll this turn's weather",
       .run = roll,
       .closed = either(once, either(no_table, dice_not_ready(look.scene)))},
      {.id = "correct",
       .label = "Correct this turn's weather result",
       .run = set,
       .who = Who::referee,
       .closed = too_early_if(!settled, "This turn has no weather yet. Enter it with \"set\"."),
       .choices = {weather, storms}},
      {.id = "table",
       .label = "Enter the weather table",
       .run = table,
       .who = Who::referee,
       .choices = {ask::rows("results", "Results, from the lowest roll", 20,
                             {ask::number("up_to", "Highest roll that gives it", 1, 100), weather, storms})},
       .help = "It is rolled as each turn starts. The last row's roll is the size of the die."},
      {.id = "drop-table",
       .label = "Stop using the weather table",
       .run = drop_table,
       .who = Who::referee,
       .closed = no_table},
      {.id = "drms",
       .label = "Enter the weather DRMs",
       .run = drms,
       .who = Who::referee,
       .choices = {ask::number("storm_air", "Air readiness in storms", -20, 20),
                   ask::number("mud_air", "Air readiness in mud", -20, 20),
                   ask::number("mud_replacements", "Soviet replacements in mud", -20, 20)}}};
}

Lines panel(const Look& look) {
  Lines lines;
  if (is_settled(look.state, look.scene)) {
    lines.push_back(headline(look.state.part("now")));
    append(lines, effects(look.state));
  } else if (look.state.has("results")) {
    lines.emplace_back("The weather is still to be rolled.");
  } else {
    lines.emplace_back("Needed: this turn's weather result, or a table to roll on.");
  }
  if (look.state.has("results")) lines.push_back("Table, " + table_line(look.state));
  return lines;
}

}  // namespace

Design efs_weather() {
  return {"efs-weather",
          "Eastern Front weather",
          "Dry, mud, frost and snow from turn to turn, with each one's effects.",
          steps,
          panel,
          roll_weather};
}

}  // namespace tessera::aids
