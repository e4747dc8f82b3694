// Entries for seats, the clock, stage 4, armies and the weather.
#include "server/rules/weather.hpp"
#include "server/views/log.hpp"

namespace tessera::views {
namespace {

using codec::Object;
using rules::army_name;
using rules::sentence;

// What `tessera verify` needs of the rulebook.
RawJson tables_of(const rules::Rulebook& book) {
  Object stage4;
  stage4.set("roman", book.stage4.roman).set("enemy", book.stage4.enemy);
  stage4.set("again", book.stage4.again).set("always", book.stage4.always);
  std::vector<std::string> categories;
  Object faces;
  for (const Value& category : book.categories) {
    categories.push_back(category.value);
    Object effects;
    for (const rules::Effect& effect : book.effects) {
      if (effect.category == category.value) effects.set(effect.id, effect.faces);
      if (effect.category.empty()) effects.set(effect.id, std::vector{1, 2, 3, 4, 5, 6});
    }
    faces.set(category.value, RawJson{effects.sorted_text()});
  }
  Object tables;
  tables.set("digest", book.digest)
      .set("stage4", RawJson{stage4.sorted_text()})
      .set("categories", categories);
  return {tables.set("faces", RawJson{faces.sorted_text()}).sorted_text()};
}

std::string scenario_text(const rules::Rulebook& book, const rules::PublicScenario& scenario) {
  std::vector<std::string> parts;
  for (const rules::FixedChit& chit : scenario.effects) {
    parts.push_back(
        fmt::format("a chit for the {} army ({}, face {})", army_name(chit.army),
                    chit.category ? rules::category_name(book, *chit.category) : "category rolled",
                    chit.face_fixed ? "fixed in secret" : "drawn"));
  }
  if (parts.empty()) parts.emplace_back("no chits");
  constexpr Each<rules::FixedWeather, const char*> weather{
      {"no weather", "weather to be rolled", "fixed weather"}};
  parts.emplace_back(weather[scenario.weather]);
  return fmt::format(" A scenario sets the effects: {}.", listed(parts));
}

}  // namespace

void tell(Log& log, const ev::Created& e) {
  const rules::Setup& setup = e.setup;
  const rules::Rulebook& book = *log.table.book;
  const std::string title = rules::game_title(log.table);
  log.to_all("created",
             sentence("New game: " + title) + (setup.scenario ? scenario_text(book, *setup.scenario) : ""))
      .set("game", setup.game)
      .set("ruleset", book.id)
      .set("size", setup.size.empty() ? std::nullopt : std::optional(setup.size))
      .set("title", title)
      .set("umpire", setup.umpire)
      .set("aids", setup.aids)
      .set("commitments", commitments_of(setup.commitments))
      .set("scenario", setup.scenario)
      .set("rules", tables_of(book));
}

void tell(Log& log, const ev::Joined& e) {
  const char* role = e.seat == Seat::umpire    ? "the umpire"
                     : e.seat == Seat::player1 ? "player 1"
                                               : "player 2";
  log.to_all("joined", fmt::format("{} joins as {}.", e.name, role)).set("seat", e.seat).set("name", e.name);
}

void tell(Log& log, const ev::Reissued& e) {
  log.to_all("reissued",
             fmt::format("There is a new link for {}{}. The old one no longer works.",
                         rules::seat_phrase(log.table, e.seat), e.by_host ? ", from the server's host" : ""))
      .set("seat", e.seat);
}

void tell(Log& log, const ev::UmpireClosed& /*e*/) {
  log.to_all("umpire-closed",
             "Nobody took the umpire's seat, so it is closed. Both players together can reopen it.")
      .set("seat", Seat::umpire);
}

void tell(Log& log, const ev::Readied& e) {
  log.to_all("ready", log.name(e.seat) + " is ready.")
      .set("seat", e.seat)
      .set("skip", e.skip)
      .add("entropy", e.entropy);
}

void tell(Log& log, const ev::Unreadied& e) {
  log.to_all("unready", log.name(e.seat) + " is not ready after all.").set("seat", e.seat);
}

void tell(Log& log, const ev::ClockMoved& e) {
  if (!e.passing) log.to_all("clock", rules::stop_label(e.to) + '.').set("from", e.from).set("to", e.to);
}

void tell(Log& log, const ev::Stage4Rolled& e) {
  for (const auto& [thrown, meaning] : e.throws) {
    const char* purpose = thrown.faces.size() == 2 ? "Stage 4" : "Category";
    with_dice(log.to_all("stage4-roll",
                         fmt::format("{} roll: {}: {}.", purpose, rules::dice_sum(thrown.faces), meaning)),
              {thrown});
  }
  std::vector<std::string> parts;
  for (const rules::ChitOwner& chit : e.chits) {
    parts.push_back(fmt::format("The {} army will draw a chit from {}.", army_name(chit.army),
                                rules::category_name(*log.table.book, chit.category)));
  }
  if (parts.empty()) parts.emplace_back("Neither army has a chit.");
  parts.emplace_back(e.weather ? "There will be weather." : "There is no weather effect.");
  log.to_all("stage4", joined(parts, " ")).set("chits", e.chits).set("weather", e.weather);
}

void tell(Log& log, const ev::BidMade& e) {
  log.to_all("bid", fmt::format("{} bids {} points for Rome.", log.name(e.seat), e.points))
      .set("seat", e.seat)
      .set("points", e.points);
}

void tell(Log& log, const ev::Assigned& e) {
  log.to_all("assigned", fmt::format("{} commands the Roman army{}, and {} the Enemy.", log.name(e.roman),
                                     e.points ? fmt::format(" at {} points", *e.points) : "",
                                     log.name(opponent(e.roman))))
      .set("roman", e.roman)
      .add("points", e.points);
}

void tell(Log& log, const ev::ArmyEntered& e) {
  const Seat seat = log.table.seat_of(e.army);
  std::vector<std::string> names;
  for (const General& general : e.force.generals) {
    names.push_back(fmt::format("{} ({}{}{})", general.name, general.chief == true ? "C-in-C, " : "",
                                general.grade, general.ally == true ? ", ally" : ""));
  }
  log.to_all("army", fmt::format("{} enters the {} army: {}; {}; break point {}.", log.name(seat),
                                 army_name(e.army), listed(names),
                                 counted(e.force.unit_count, log.table.book->unit_word), e.force.break_point))
      .set("seat", seat)
      .set("army", e.army)
      .add_members(e.force);
  if (e.units.empty()) return;
  names.clear();
  for (const Unit& unit : e.units) names.push_back(unit.name);
  log.in_secret(seat, "units", fmt::format("The {} list: {}.", army_name(e.army), joined(names, ", ")))
      .set("army", e.army)
      .set("units", e.units);
}

void tell(Log& log, const ev::Restated& e) {
  log.to_all("restated",
             fmt::format("{} restates the {} army: {}, break point {} before effects.", log.name(e.seat),
                         army_name(e.army), counted(e.unit_count, log.table.book->unit_word), e.break_point))
      .add_members(e);
}

void tell(Log& log, const ev::BattlefieldSet& e) {
  std::string text =
      fmt::format("The territory is {}, and the {} army attacks.", e.territory, army_name(e.attacker));
  const rules::Weather* weather = rules::rolled_weather(log.table);
  if (weather != nullptr && weather->mechanism == rules::Sky::by_territory)
    text += ' ' + rules::conditions(log.table).line();
  log.to_all("battlefield", text).add_members(e);
}

void tell(Log& log, const ev::WeatherRolled& e) {
  const std::string text = fmt::format("Weather{}: {}. {}", e.thrown ? " roll" : ", fixed by the scenario",
                                       e.result, rules::conditions(log.table).line());
  Object& entry =
      log.to_all("weather", text).set("result", e.result).add("salt", log.state.secrets.seeds.weather_salt);
  if (e.thrown) with_dice(entry, {*e.thrown});
}

void tell(Log& log, const ev::FogRolled& e) {
  const std::string text = fmt::format("Fog roll for turn {}: {}. {}", e.turn,
                                       rules::dice_sum(e.thrown.faces), rules::conditions(log.table).now);
  with_dice(log.to_all("fog", text), {e.thrown}).set("turn", e.turn);
}

void tell(Log& log, const ev::WindRolled& e) {
  const std::string text =
      fmt::format("Wind roll: {}. {}", e.thrown.total(), rules::conditions(log.table).now);
  with_dice(log.to_all("wind", text), {e.thrown}).set("turn", log.table.at.turn);
}

codec::Object commitments_of(const rules::Commitments& commitments) {
  Object object;
  object.set("cups", commitments.cups).set("dice", commitments.dice).set("faces", commitments.faces);
  return object.set("weather", commitments.weather);
}

}  // namespace tessera::views
