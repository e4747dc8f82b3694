// Sighting distance, rolled as each turn starts, and what snow, cold and heat do to movement.
#include <algorithm>
#include <array>

#include "server/aids/kit.hpp"

namespace tessera::aids {
namespace {

struct Sky {
  const char* id;
  int count;
  int sides;
};

constexpr std::array<Sky, 9> skies{{{"clear", 0, 0},
                                    {"light-rain", 3, 6},
                                    {"haze", 2, 8},
                                    {"light-fog", 2, 8},
                                    {"heavy-rain", 2, 6},
                                    {"light-snow", 2, 6},
                                    {"heavy-snow", 1, 6},
                                    {"fog", 1, 6},
                                    {"sandstorm", 1, 6}}};

const Sky& sky_of(Fields weather) {
  return *std::find_if(skies.begin(), skies.end(),
                       [&](const Sky& sky) { return weather.text("weather") == sky.id; });
}

bool is_rolled(Fields state, const Scene& scene) {
  return state.has("sight") && state.number("turn") == scene.turn;
}

void roll_sight(Table& table) {
  table.state.erase("sight");
  const Fields now = table.state.part("now");
  if (!now.has("weather") || table.scene.turn == 0 || sky_of(now).count == 0) return;
  const Sky& sky = sky_of(now);
  Sheet sight = table.state.set("turn", table.scene.turn).edit("sight");
  std::string finding;
  if (now.flag("by_percent")) {
    const int percent = table.die(20);
    sight.set("percent", percent);
    finding = fmt::format("sighting distances are cut by {}% this turn (1d20)", percent);
  } else {
    const Throw thrown = table.desk.roll(sky.count, sky.sides);
    sight.set("inches", thrown.total());
    finding = fmt::format("sighting is {}\" at most this turn ({}d{}: {})", thrown.total(), sky.count,
                          sky.sides, faces_of(thrown));
  }
  sight.set("text", fmt::format("{}: {}.", capitalised(spaced(sky.id)), finding));
  table.desk.note(sight.text("text"));
}

void open_turn(Table& table) {
  if (table.state.has("next")) {
    table.state.set("now", table.state.part("next")).erase("next");
    table.desk.note(fmt::format("The weather is now: {}.", spaced(table.state.part("now").text("weather"))));
  }
  roll_sight(table);
}

Objection set(Call& call) {
  if (call.in.flag("by_percent") && sky_of(call.in).sides != 8) {
    return bad_choice("by_percent", "Only haze and light fog may cut sighting by a percentage.");
  }
  // Otherwise a change of weather would be a way to roll again.
  const bool later = call.in.flag("next_turn") || is_rolled(call.state, call.scene);
  call.state.erase("next").set(later ? "next" : "now", call.in);
  call.tell(fmt::format("sets the weather{}: {}.", later ? " from the next turn" : "",
                        spaced(call.in.text("weather"))));
  if (!later) {
    roll_sight(call);
    call.result.merge(call.state.part("sight")).erase("text");
  }
  call.result.set("next_turn", later);
  return std::nullopt;
}

Lines ground_effects(Fields state) {
  const std::string snow = state.text("snow");
  const std::string temperature = state.text("temperature");
  Lines lines;
  if (snow == "lying" || snow == "deep" || state.part("now").text("weather").ends_with("snow")) {
    lines.emplace_back("Snow makes clear terrain Rough 1.");
  }
  if (snow == "deep") lines.emplace_back("Deep snow doubles MP costs.");
  if (temperature == "extreme-cold") lines.emplace_back("Water is frozen, and counts as Rough 1.");
  if (temperature.starts_with("extreme")) {
    lines.push_back(
        fmt::format("In {}, dismounted personnel add 2 to their movement rolls.", spaced(temperature)));
  }
  return lines;
}

Objection ground(Call& call) {
  call.state.merge(call.in);
  const Lines effects = ground_effects(call.state);
  call.result.set("effects", effects);
  call.tell("sets the conditions. " + (effects.empty() ? "Movement is as usual." : joined(effects, " ")));
  return std::nullopt;
}

Steps steps(const Look& /*look*/) {
  Lines ids;
  for (const Sky& sky : skies) ids.emplace_back(sky.id);
  return {
      {.id = "set",
       .label = "Set the weather for sighting",
       .run = set,
       .who = Who::referee,
       .choices = {ask::one_of("weather", "Weather", ids),
                   ask::yes_no("by_percent", "Haze or light fog cuts sighting by 1d20%, not to 2d8\""),
                   ask::yes_no("next_turn", "From the next turn")},
       .help = "It lasts until changed. Once a turn's distance is rolled, a change waits for the next turn."},
      {.id = "ground",
       .label = "Set snow and temperature",
       .run = ground,
       .who = Who::referee,
       .choices = {
           ask::preset(ask::one_of("snow", "Snow on the ground", {"none", "lying", "deep"}), "none"),
           ask::preset(ask::one_of("temperature", "Temperature", {"normal", "extreme-cold", "extreme-heat"}),
                       "normal")}}};
}

Lines panel(const Look& look) {
  const Fields state = look.state;
  const std::string weather = state.part("now").text("weather");
  Lines lines{state.has("sight") ? state.part("sight").text("text")
              : weather.empty()  ? "Needed: the weather."
              : weather == "clear"
                  ? "Clear: sighting is as usual."
                  : fmt::format("{}: sighting is rolled as each turn starts.", capitalised(spaced(weather)))};
  append(lines, ground_effects(state));
  if (state.has("next"))
    lines.push_back(fmt::format("From the next turn: {}.", spaced(state.part("next").text("weather"))));
  return lines;
}

}  // namespace

Design sighting() {
  return {"sighting",
          "Sighting",
          "How far troops see each turn in rain, fog, snow or sand, and how snow, cold and heat slow them.",
          steps,
          panel,
          open_turn};
}

}  // namespace tessera::aids
