// Weather and wind from playing cards. The server draws; the table says what the cards mean.
#include <algorithm>

#include "server/aids/kit.hpp"

namespace tessera::aids {
namespace {

const Lines compass{"north", "north-east", "east", "south-east", "south", "south-west", "west", "north-west"};
const Lines months{"january", "february", "march",     "april",   "may",      "june",
                   "july",    "august",   "september", "october", "november", "december"};

// One pack serves the game. A card is a die with a side for each card left, in this order.
std::string draw(Table& table) {
  Lines drawn = table.state.texts("cards");
  Lines pack;
  for (const char* suit : {"clubs", "diamonds", "hearts", "spades"}) {
    for (const char* rank : {"ace", "2", "3", "4", "5", "6", "7", "8", "9", "10", "jack", "queen", "king"}) {
      const std::string card = fmt::format("{} of {}", rank, suit);
      if (std::find(drawn.begin(), drawn.end(), card) == drawn.end()) pack.push_back(card);
    }
  }
  drawn.push_back(pack.at(static_cast<std::size_t>(table.die(static_cast<int>(pack.size())) - 1)));
  table.state.set("cards", drawn);
  return drawn.back();
}

void draw_for_wind(Table& table) {
  if (table.scene.turn == 0 || !table.state.has("chosen")) return;
  table.desk.note(fmt::format("The card that turns the wind is the {}.", draw(table)));
}

void open_turn(Table& table) {
  if (table.state.has("cards")) return;
  const std::string first = draw(table);
  table.desk.note(
      fmt::format("The cards for the starting weather are the {} and the {}.", first, draw(table)));
  draw_for_wind(table);
}

std::string precipitation(Fields state) {
  if (!state.has("month")) return "rain or snow";
  const auto month = std::find(months.begin(), months.end(), state.text("month")) - months.begin();
  return month < 3 || month == 11 ? "snow" : "rain";
}

std::string weather_line(Fields state) {
  return fmt::format("{} ({})", state.text("weather"),
                     state.flag("wet") ? precipitation(state) + " is falling" : "dry");
}

Objection month(Call& call) {
  call.state.merge(call.in);
  call.result.set("precipitation", precipitation(call.state));
  call.tell(fmt::format("sets the month: {}. What falls is {}.", capitalised(call.in.text("month")),
                        precipitation(call.state)));
  return std::nullopt;
}

Objection meanings(Call& call) {
  call.state.merge(call.in);
  call.tell("says what the cards mean: " + call.in.text("meanings"));
  return std::nullopt;
}

Objection wind(Call& call) {
  call.state.set("chosen", call.in.text("from"));
  call.tell(fmt::format("chooses a wind from the {}.", call.in.text("from")));
  draw_for_wind(call);
  return std::nullopt;
}

Objection turn_wind(Call& call) {
  const auto chosen = std::find(compass.begin(), compass.end(), call.state.text("chosen")) - compass.begin();
  const std::string& from = compass.at(static_cast<std::size_t>(chosen + call.in.number("eighths") + 8) % 8);
  call.state.set("wind", from);
  call.result.set("from", from);
  call.tell(fmt::format("reads the {} as {} eighths of a turn: the wind is from the {}.",
                        call.state.texts("cards").back(), with_sign(call.in.number("eighths")), from));
  return std::nullopt;
}

Objection read(Call& call) {
  call.state.merge(call.in);
  call.tell(fmt::format("reads the weather cards: {}.", weather_line(call.state)));
  return std::nullopt;
}

Objection shoot(Call& call) {
  const bool wet = call.state.flag("wet");
  const bool may_fire = !wet || call.in.text("weapon") == "other";
  const int intensity = wet && may_fire && call.in.flag("into_wind") ? -2 : 0;
  call.result.set("may_fire", may_fire).set("intensity", intensity);
  const std::string finding = !may_fire        ? "gunpowder cannot fire in " + precipitation(call.state)
                              : intensity != 0 ? "-2 intensity into the wind in " + precipitation(call.state)
                                               : "the weather does not hinder it";
  call.tell(fmt::format("checks a shot: {}.", finding));
  return std::nullopt;
}

Steps steps(const Look& look) {
  const std::size_t drawn = look.state.texts("cards").size();
  return {
      {.id = "month",
       .label = "Set the month",
       .run = month,
       .who = Who::referee,
       .choices = {ask::one_of("month", "Month", months)}},
      {.id = "meanings",
       .label = "Say what the cards mean",
       .run = meanings,
       .who = Who::referee,
       .choices = {ask::text("meanings", "What the cards mean")},
       .help = "Best agreed before the cards are drawn, as turn 1 starts."},
      {.id = "wind",
       .label = "Choose the wind",
       .run = wind,
       .who = Who::player,
       .closed =
           too_late_if(look.state.has("chosen"), "One player chooses the wind, and that has been done."),
       .choices = {ask::one_of("from", "Wind from", compass)},
       .help = "One player chooses, once. A card then turns it."},
      {.id = "read",
       .label = "Read the weather cards",
       .run = read,
       .who = Who::referee,
       .closed = too_early_if(drawn < 2, "The weather cards are drawn as turn 1 starts."),
       .choices = {ask::name("weather", "The weather that they give"),
                   ask::yes_no("wet", "Rain or snow is falling")}},
      {.id = "turn-wind",
       .label = "Read the wind card",
       .run = turn_wind,
       .who = Who::referee,
       .closed = too_early_if(
           drawn < 3, "The wind card is drawn once a player has chosen the wind and turn 1 has started."),
       .choices = {ask::number("eighths", "Eighths of a turn clockwise (minus for anticlockwise)", -7, 7)}},
      {.id = "shoot",
       .label = "Check a shot",
       .run = shoot,
       .closed =
           too_early_if(!look.state.has("weather"), "The weather cards must be read first, with \"read\"."),
       .choices = {
           ask::one_of("weapon", "Weapon", {"bombard", "field-gonne", "organ-gonne", "handgonne", "other"}),
           ask::yes_no("into_wind", "Into the wind")}}};
}

Lines panel(const Look& look) {
  const Fields state = look.state;
  const Lines cards = state.texts("cards");
  Lines lines{
      cards.empty() ? "Two weather cards are drawn as turn 1 starts."
      : state.has("weather")
          ? fmt::format("Weather: {}, from the {} and the {}.", weather_line(state), cards[0], cards[1])
          : fmt::format("Needed: what weather the {} and the {} give.", cards[0], cards[1])};
  if (state.flag("wet")) {
    lines.emplace_back(
        "Bombards, field gonnes, organ gonnes and handgonnes cannot fire. Shooting into the wind is at -2 "
        "intensity.");
  }
  if (state.has("wind")) {
    lines.push_back(fmt::format("The wind is from the {}.", state.text("wind")));
  } else if (cards.size() > 2) {
    lines.push_back(
        fmt::format("Needed: how far the {} turns the wind from the {}.", cards[2], state.text("chosen")));
  } else {
    lines.push_back(state.has("chosen")
                        ? fmt::format("A card will turn the wind from the {}.", state.text("chosen"))
                        : "Needed: one player's choice of wind.");
  }
  lines.push_back(state.has("month") ? fmt::format("It is {}.", capitalised(state.text("month")))
                                     : "Needed: the month.");
  if (state.has("meanings")) lines.push_back("The cards mean: " + state.text("meanings"));
  return lines;
}

}  // namespace

Design card_weather() {
  return {"card-weather",
          "Card weather",
          "Medieval weather and wind from playing cards, and what rain or snow does to shooting.",
          steps,
          panel,
          open_turn};
}

}  // namespace tessera::aids
