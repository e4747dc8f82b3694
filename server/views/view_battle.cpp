// The part of a view that shows armies, chits, weather, effects in force, reports and counters.
#include "server/rules/books.hpp"
#include "server/rules/counters.hpp"
#include "server/rules/figures.hpp"
#include "server/rules/options.hpp"
#include "server/rules/reports.hpp"
#include "server/rules/weather.hpp"
#include "server/views/log.hpp"
#include "server/views/view.hpp"

namespace tessera::views {
namespace {

using codec::Object;
using rules::Chit;
using rules::State;
using rules::Table;

bool sees_secrets_of(const Table& table, Army army, Seat seat) {
  return Audience::secret_of(table.seat_of(army)).includes(seat);
}

Object general_of(const Table& table, Army army, const General& general) {
  const int figure = rules::figure_of(table, general);
  const int modifier = rules::modifier_of(table, army, general);
  const bool absent = rules::is_absent(table, army, general);
  const bool cards = !table.book->alternate_turns;
  std::string text = fmt::format(
      "{}{}{}, {}", general.chief == true ? "C-in-C, " : "", general.ally == true ? "ally, " : "",
      general.grade, cards ? counted(figure + modifier, "card") : fmt::format("command +{}", figure));
  if (modifier != 0) text += fmt::format(" ({}{} from effects)", with_sign(modifier), cards ? "" : " CP");
  if (absent) text += ", away";
  Object out;
  out.set("name", general.name)
      .set("grade", general.grade)
      .set("chief", general.chief == true)
      .set("ally", general.ally == true);
  out.set("figure", figure)
      .set("modifier", modifier)
      .set("absent", absent)
      .set("text", general.name + ": " + text);
  if (cards) out.set("cards", figure + modifier);
  return out;
}

Object army_of(const State& state, Army army, Seat seat) {
  const Table& table = state.table;
  Object out;
  out.set("seat", table.seat_of(army));
  if (!table.forces[army]) return out;
  const rules::Force& force = table.force(army);
  std::vector<Object> generals;
  for (const General& general : force.generals) generals.push_back(general_of(table, army, general));
  const rules::Moves moves = rules::move_change(table, army);
  out.set("unit_count", force.unit_count)
      .set("break_point", rules::break_point(table, army))
      .set("base_break_point", force.break_point);
  out.set("generals", generals).set("moves", Object().set("foot", moves.foot).set("mounted", moves.mounted));
  if (sees_secrets_of(table, army, seat)) out.set("units", state.secrets.units[army]);
  return out;
}

Object option_of(const rules::Holding& option) {
  const rules::Effect& effect = option.effect;
  const Objection objection = rules::why_not_now(option);
  const rules::Numbers numbers = rules::numbers_of(option);
  Object out;
  out.set("effect", effect.id).set("name", effect.name);
  out.set("status", !objection ? "open" : objection->code == Code::too_late ? "lapsed" : "waiting");
  out.set("why", objection ? objection->message : "You can play it now.")
      .set("deadline", rules::deadline(option));
  out.set("wording", rules::with_numbers(effect.wording, numbers))
      .set("notes", rules::notes_of(effect, numbers));
  out.set("choices", describe(rules::choices_of(option), true));
  return out;
}

Object public_chit(const Table& table, const Chit& chit) {
  Object out;
  out.set("category", chit.category)
      .set("label", rules::category_name(*table.book, chit.category))
      .set("army", chit.army);
  out.set("state", !chit.drawn ? "undrawn" : !chit.play ? "held" : chit.cancelled ? "cancelled" : "played");
  if (chit.play) {
    out.set("face", chit.play->face)
        .set("effect", chit.play->effect)
        .set("name", rules::effect_name(*table.book, chit.play->effect));
  } else if (chit.shown) {
    out.set("face", *chit.shown).set("shown", true);
  }
  return out;
}

void add_hand(Object& out, const State& state, const Chit& chit) {
  const rules::Hand& hand = state.hand(chit.cup);
  std::vector<Object> options;
  for (const rules::Holding& option : rules::options_of(state, chit)) options.push_back(option_of(option));
  if (!chit.shown) out.set("face", hand.face);
  out.set("options", options);
  if (!hand.seal) return;
  Object seal;
  seal.set("effect", hand.seal->effect).set("choices", hand.seal->choices).set("when", hand.seal->when);
  out.set("sealed", seal.set("text", seal_text(state.table, *hand.seal)));
}

std::optional<Object> weather_of(const Table& table) {
  if (!table.weather) return std::nullopt;
  Object out;
  const rules::Weather* weather = rules::rolled_weather(table);
  if (weather == nullptr)
    return out.set("text", "There will be weather. It is rolled once both armies are entered.");
  const rules::Conditions now = rules::conditions(table);
  out.set("text", now.line())
      .set("result", table.weather->result)
      .set("id", weather->id)
      .set("name", now.name)
      .set("wording", now.wording);
  if (now.visibility)
    out.set("visibility", Object().set("open", now.visibility->open).set("cover", now.visibility->cover));
  if (now.cleared) out.set("cleared", true);
  if (now.pending) out.set("pending", true);
  return out.add("wind", now.wind).add("note", now.note);
}

std::vector<Object> effects_of(const Table& table) {
  std::vector<Object> all;
  for (const auto& [active, standing] : rules::in_force(table)) {
    Object& out = all.emplace_back();
    out.set("chit", active.chit.category).set("effect", active.effect.id).set("name", active.effect.name);
    out.set("army", active.chit.army)
        .set("on", standing.on)
        .set("text", standing.text)
        .set("ends", standing.ends);
    out.set("details", standing.details).set("numbers", active.play.numbers);
    out.set("wording", active.play.wording).set("notes", rules::notes_of(active.effect, active.play.numbers));
  }
  return all;
}

std::vector<Object> reports_of(const Table& table) {
  std::vector<Object> all;
  for (const rules::Report& report : table.reports) {
    const auto armies = rules::awaiting(table, report);
    if (armies.empty()) continue;
    Object& out = all.emplace_back();
    out.set("id", report.id)
        .set("event", report.event)
        .set("army", report.army)
        .set("awaiting", armies)
        .add_members(report.sighting);
    out.set("text",
            capitalised(rules::report_phrase(*table.book, report.event, report.army, report.sighting)) + '.');
  }
  return all;
}

void show_contest(Object& view, const Table& table) {
  std::optional<Object> claim;
  std::optional<Object> counter;
  if (table.claim) {
    claim.emplace().set("seat", table.claim->seat).set("disputed", table.claim->disputed);
    claim->set("text", fmt::format("{} claims that {} counter each other.",
                                   rules::seat_name(table, table.claim->seat), rules::contest_name(table)));
  }
  if (table.counter) with_counter(counter.emplace(), table).set("text", counter_text(table));
  view.set("claim", claim).set("counter", counter);
}

}  // namespace

void show_battle(Object& view, const State& state, Seat seat) {
  const Table& table = state.table;
  Object armies;
  for (const Army army : both_armies) {
    if (table.roman) armies.set(name_of(army), army_of(state, army, seat));
  }
  std::vector<Object> chits;
  for (const Chit& chit : table.chits) {
    chits.push_back(public_chit(table, chit));
    if (chit.held() && sees_secrets_of(table, chit.army, seat)) add_hand(chits.back(), state, chit);
  }
  view.set("armies", armies)
      .set("battlefield", table.battlefield)
      .set("chits", chits)
      .set("weather", weather_of(table));
  view.set("moves", rules::moves_line(table))
      .set("in_force", effects_of(table))
      .set("reports", reports_of(table));
  show_contest(view, table);
}

}  // namespace tessera::views
