// A Korean winter: blizzard, deadly cold and heavy cloud. The weather lasts until it is changed.
#include <algorithm>

#include "server/aids/kit.hpp"

namespace tessera::aids {
namespace {

// Losses are taken once a turn, and no change of weather takes them again.
bool has_struck(Fields state, const Scene& scene) {
  return scene.turn > 0 && state.number("struck") == scene.turn;
}

std::string deadly_cold(Table& table) {
  Lines commands = table.state.texts("chinese");
  commands.emplace_back("the UN as a whole");
  const Throw thrown = table.desk.roll(static_cast<int>(commands.size()), 6);
  for (std::size_t i = 0; i < commands.size(); ++i) commands[i] += fmt::format(" {}", thrown.faces[i]);
  return fmt::format("Suppressed units lost to the deadly cold, a d6 each: {}.", joined(commands, ", "));
}

void strike(Table& table) {
  const std::string weather = table.state.text("weather");
  if (table.scene.turn == 0 || (weather != "blizzard" && weather != "deadly-cold")) return;
  const std::string losses =
      weather == "blizzard"
          ? "In the blizzard every command loses one operations die and one suppressed unit."
          : deadly_cold(table);
  table.state.set("struck", table.scene.turn).set("losses", losses);
  table.desk.note(losses);
}

void open_turn(Table& table) {
  if (table.state.has("next")) {
    table.state.set("weather", table.state.text("next")).erase("next");
    table.desk.note(fmt::format("The weather is now: {}.", spaced(table.state.text("weather"))));
  }
  strike(table);
}

Objection set(Call& call) {
  const std::string weather = call.in.text("weather");
  if (weather == "deadly-cold" && !call.state.has("chinese")) {
    return too_early_if(true,
                        "Deadly cold rolls for each Chinese command. Name them first, with \"commands\".");
  }
  const bool later = call.in.flag("next_turn") || has_struck(call.state, call.scene);
  call.state.erase("next").set(later ? "next" : "weather", weather);
  call.tell(fmt::format("sets the weather{}: {}.", later ? " from the next turn" : "", spaced(weather)));
  if (!later) strike(call);
  call.result.set("weather", weather).set("next_turn", later);
  return std::nullopt;
}

Objection commands(Call& call) {
  call.state.merge(call.in);
  call.tell(fmt::format("names the Chinese commands: {}.", listed(call.in.texts("chinese"))));
  return std::nullopt;
}

Objection cloud(Call& call) {
  call.state.merge(call.in);
  call.tell(
      fmt::format("rules that heavy cloud takes {} from an airstrike's FP.", call.in.number("reduction")));
  return std::nullopt;
}

Objection airstrike(Call& call) {
  const std::string weather = call.state.text("weather");
  const int base = call.in.number("fp");
  const int reduction = weather == "heavy-cloud" ? call.state.number("reduction") : 0;
  const bool cancelled = weather == "blizzard";
  const int fp = cancelled ? 0 : std::max(0, base - reduction);
  call.result.set("fp", fp).set("cancelled", cancelled);
  call.tell(fmt::format("checks an airstrike of {} FP: {}.", base,
                        cancelled ? "the blizzard cancels it" : fmt::format("it strikes with {}", fp)));
  return std::nullopt;
}

bool needs_reduction(Fields state) {
  return state.text("weather") == "heavy-cloud" && !state.has("reduction");
}

Steps steps(const Look& look) {
  return {
      {.id = "set",
       .label = "Set the winter weather",
       .run = set,
       .who = Who::referee,
       .choices = {ask::one_of("weather", "Weather", {"clear", "heavy-cloud", "blizzard", "deadly-cold"}),
                   ask::yes_no("next_turn", "From the next turn")},
       .help = "It lasts until changed. Once a turn's losses are taken, a change waits for the next turn."},
      {.id = "commands",
       .label = "Name the Chinese commands",
       .run = commands,
       .who = Who::referee,
       .choices = {ask::names("chinese", "Chinese commands", 30)}},
      {.id = "cloud",
       .label = "Enter what heavy cloud does",
       .run = cloud,
       .who = Who::referee,
       .choices = {ask::number("reduction", "FP that an airstrike loses", 1, 1000)}},
      {.id = "airstrike",
       .label = "Check an airstrike",
       .run = airstrike,
       .closed = either(
           too_early_if(!look.state.has("weather"), "Set the weather first, with \"set\"."),
           too_early_if(needs_reduction(look.state),
                        "The rules leave open how much FP heavy cloud takes. Enter it with \"cloud\".")),
       .choices = {ask::number("fp", "Its FP in clear weather", 0, 1000)}}};
}

Lines panel(const Look& look) {
  const Fields state = look.state;
  const std::string weather = state.text("weather");
  Lines lines{weather.empty() ? "Needed: the weather." : fmt::format("Weather: {}.", spaced(weather))};
  if (weather == "blizzard") lines.emplace_back("No air operations. Ranged fire reaches 4 inches at most.");
  if (has_struck(state, look.scene)) lines.push_back(state.text("losses"));
  if (needs_reduction(state)) lines.emplace_back("Needed: how much FP heavy cloud takes from an airstrike.");
  if (state.has("reduction")) {
    lines.push_back(fmt::format("Under heavy cloud an airstrike loses {} FP.", state.number("reduction")));
  }
  if (state.has("chinese"))
    lines.push_back(fmt::format("Chinese commands: {}.", listed(state.texts("chinese"))));
  if (state.has("next")) lines.push_back(fmt::format("From the next turn: {}.", spaced(state.text("next"))));
  return lines;
}

}  // namespace

Design bitter_cold() {
  return {"bitter-cold",
          "Bitter cold",
          "Blizzard, deadly cold and heavy cloud in Korea, with each turn's losses.",
          steps,
          panel,
          open_turn};
}

}  // namespace tessera::aids
