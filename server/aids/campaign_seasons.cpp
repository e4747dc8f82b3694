// Foul weather on a campaign map, rolled each turn for each country. A 10% chance is a 1 on a d10, and 20% a
// 1 or 2.
#include <algorithm>

#include "server/aids/kit.hpp"

namespace tessera::aids {
namespace {

const Lines seasons{"spring", "summer", "autumn", "winter"};
const Lines foul_weather{"rain", "fog", "gale", "heat", "snow"};
constexpr std::size_t most_regions = 12;
constexpr std::size_t most_countries = 30;

std::string named(const Lines& weather) { return weather.empty() ? "fair" : listed(weather); }
bool is_rolled(Fields country, const Scene& scene) {
  return country.has("turn") && country.number("turn") == scene.turn;
}

Lines countries_where(Fields state, const Scene& scene, bool rolled) {
  Lines names;
  for (const Fields country : state.rows("countries")) {
    if (is_rolled(country, scene) == rolled) names.push_back(country.text("name"));
  }
  return names;
}

void roll_weather(Table& table) {
  if (!table.state.has("season")) return;
  const std::string season = table.state.text("season");
  for (const std::string& name : countries_where(table.state, table.scene, false)) {
    Sheet country = table.state.edit_row("countries", name);
    Lines struck;
    Lines dice;
    for (const std::string& weather : table.state.row("regions", country.text("region")).texts(season)) {
      const int face = table.die(10);
      dice.push_back(fmt::format("{} {}", weather, face));
      if (face == 1) struck.push_back(weather);
    }
    country.set("turn", table.scene.turn).set("weather", struck);
    table.desk.note(
        fmt::format("{} in {}: {}{}.", name, season, named(struck),
                    dice.empty() ? "" : fmt::format(" (each on a 1 of a d10: {})", joined(dice, ", "))));
  }
}

Objection roll(Call& call) {
  roll_weather(call);
  return std::nullopt;
}

std::string region_line(Fields region) {
  Lines parts;
  for (const std::string& season : seasons) parts.push_back(season + ' ' + named(region.texts(season)));
  return fmt::format("{}: {}.", region.text("name"), joined(parts, "; "));
}

Objection region(Call& call) {
  const std::string name = call.in.text("name");
  if (auto objection = no_room(call.state, "regions", name, most_regions)) return objection;
  Sheet region = call.state.edit_row("regions", name);
  for (const std::string& season : seasons) region.set(season, call.in.texts(season));
  call.tell("enters the foul weather of the region " + region_line(region));
  return std::nullopt;
}

Objection country(Call& call) {
  const std::string name = call.in.text("name");
  if (auto objection = no_room(call.state, "countries", name, most_countries)) return objection;
  call.state.edit_row("countries", name).merge(call.in);
  call.tell(fmt::format("puts {} in the region {}.", name, call.in.text("region")));
  return std::nullopt;
}

Objection season(Call& call) {
  call.state.merge(call.in);
  call.tell(fmt::format("sets the season: {}.", call.in.text("season")));
  return std::nullopt;
}

bool suffers(const Call& call, std::string_view weather) {
  return call.state.row("countries", call.in.text("country")).includes("weather", weather);
}

Objection march(Call& call) {
  int weeks = call.in.number("weeks");
  Lines findings;
  for (const char* weather : {"rain", "heat", "snow"}) {
    if (!suffers(call, weather) || (weather == foul_weather.front() && !call.in.flag("cross_country")))
      continue;
    ++weeks;
    findings.push_back(fmt::format("{} adds a week", weather));
  }
  const bool closed = call.in.flag("pass") && suffers(call, "snow");
  bool halted = false;
  if (!closed && suffers(call, "fog")) {
    const int face = call.die(10);
    halted = face <= 2;
    findings.push_back(fmt::format("fog halts it on 1-2, and the d10 shows {}", face));
  }
  call.result.set("weeks", weeks).set("closed", closed).set("halted", halted);
  call.tell(fmt::format("marches in {}: {}{}.", call.in.text("country"),
                        closed   ? "snow has closed the pass"
                        : halted ? "halted"
                                 : counted(weeks, "week"),
                        closed || findings.empty() ? "" : fmt::format(" ({})", joined(findings, "; "))));
  return std::nullopt;
}

Objection river(Call& call) {
  const int face = call.die(6);
  const bool swollen = suffers(call, "rain");
  call.result.set("total", face + (swollen ? 1 : 0));
  call.tell(fmt::format("rolls the river die in {}: {}{}.", call.in.text("country"), face,
                        swollen ? fmt::format(" + 1 for rain = {}", face + 1) : ""));
  return std::nullopt;
}

// Rolls for each of the fleets or elements counted under `key`, and says how many are lost.
std::string wreck(Call& call, const char* key, std::string_view what, int lost_up_to) {
  const int count = call.in.number(key);
  call.result.edit("lost").set(key, 0);
  if (count == 0) return "";
  const Throw thrown = call.desk.roll(count, 10);
  const auto lost =
      std::count_if(thrown.faces.begin(), thrown.faces.end(), [&](int face) { return face <= lost_up_to; });
  call.result.edit("lost").set(key, static_cast<int>(lost));
  return fmt::format(" {} lost on {}: {} of {} ({}).", what, lost_up_to == 1 ? "a 1" : "1-2", lost, count,
                     faces_of(thrown, ", "));
}

Objection sail(Call& call) {
  const bool gale = suffers(call, "gale");
  const bool fog = suffers(call, "fog");
  const double distance = gale ? 0 : call.in.decimal("distance") / (fog ? 2 : 1);
  call.result.set("distance", distance).set("ashore", gale);
  std::string finding = fmt::format("{}the move is {:g}.", fog ? "halved by fog, " : "", distance);
  if (gale) {
    finding = "the gale drives every fleet to the nearest beach.";
    finding += wreck(call, "fleets", "Fleets", 1);
    finding += wreck(call, "elements", "Unmounted elements", 1);
    finding += wreck(call, "mounted", "Mounted elements", 2);
  }
  call.tell(fmt::format("sails off {}: {}", call.in.text("country"), finding));
  return std::nullopt;
}

Steps steps(const Look& look) {
  const Lines regions = look.state.names("regions");
  const Lines rolled = countries_where(look.state, look.scene, true);
  std::vector<Choice> climate{ask::name("name", "Climatic region")};
  for (const std::string& one : seasons)
    climate.push_back(ask::some_of(one, "Foul weather in " + one, foul_weather));
  const Choice where = ask::one_named("country", "Country", rolled);
  const auto not_set_up =
      too_early_if(!look.state.has("countries") || !look.state.has("season"),
                   "The weather needs a \"region\", a \"country\" in it and the \"season\".");
  const auto not_ready = either(not_set_up, dice_not_ready(look.scene));
  const auto no_weather =
      either(not_ready, too_early_if(rolled.empty(), "Roll this turn's weather first, with \"roll\"."));
  return {
      {.id = "region",
       .label = "Enter a region's foul weather",
       .run = region,
       .who = Who::referee,
       .choices = climate},
      {.id = "country",
       .label = "Put a country in a region",
       .run = country,
       .who = Who::referee,
       .closed = too_early_if(regions.empty(), "Enter a climatic region first, with \"region\"."),
       .choices = {ask::name("name", "Country"), ask::one_named("region", "Its region", regions)}},
      {.id = "season",
       .label = "Set the season",
       .run = season,
       .who = Who::referee,
       .choices = {ask::one_of("season", "Season", seasons)},
       .help = "It holds for every weather roll from now on."},
      {.id = "roll",
       .label = "Roll this turn's weather",
       .run = roll,
       .closed = either(not_ready, too_late_if(countries_where(look.state, look.scene, false).empty(),
                                               "Every country has its weather for this turn."))},
      {.id = "march",
       .label = "March by land",
       .run = march,
       .closed = no_weather,
       .choices = {where, ask::number("weeks", "Weeks that it takes in fair weather", 0, 100),
                   ask::yes_no("cross_country", "Across country"), ask::yes_no("pass", "Over a pass")}},
      {.id = "river", .label = "Roll the river die", .run = river, .closed = no_weather, .choices = {where}},
      {.id = "sail",
       .label = "Move by sea",
       .run = sail,
       .closed = no_weather,
       .choices = {where, ask::decimal("distance", "The move in fair weather", 0, 10000),
                   ask::number("fleets", "Fleets", 1, 100),
                   ask::preset(ask::number("elements", "Unmounted elements aboard", 0, 100), 0),
                   ask::preset(ask::number("mounted", "Mounted elements aboard", 0, 100), 0)}}};
}

Lines panel(const Look& look) {
  const Fields state = look.state;
  Lines lines{state.has("season") ? fmt::format("It is {}.", state.text("season")) : "Needed: the season."};
  if (!state.has("regions")) lines.emplace_back("Needed: each climatic region's foul weather.");
  if (!state.has("countries")) lines.emplace_back("Needed: the countries, each in its region.");
  Lines all;
  for (const Fields country : state.rows("countries")) {
    const bool rolled = is_rolled(country, look.scene);
    lines.push_back(fmt::format("{} ({}): {}.", country.text("name"), country.text("region"),
                                rolled ? named(country.texts("weather")) : "still to be rolled"));
    if (rolled) append(all, country.texts("weather"));
  }
  const Lines effects{
      "Rain adds a week to a march across country, and 1 to the river die.",
      "Fog halves moves at sea, and halts a march 20% of the time.",
      "A gale beaches fleets at sea: each fleet and element is lost 10% of the time, mounted 20%.",
      "Heat adds a week to a march.", "Snow adds a week to a march, and closes passes."};
  for (std::size_t i = 0; i < effects.size(); ++i) {
    if (std::find(all.begin(), all.end(), foul_weather[i]) != all.end()) lines.push_back(effects[i]);
  }
  for (const Fields region : state.rows("regions")) lines.push_back("Region " + region_line(region));
  return lines;
}

}  // namespace

Design campaign_seasons() {
  return {"campaign-seasons",
          "Campaign seasons",
          "Foul weather by region and season, and what it does to marches and fleets.",
          steps,
          panel,
          roll_weather};
}

}  // namespace tessera::aids
