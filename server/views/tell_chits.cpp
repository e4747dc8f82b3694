// Entries for chits: the draw, reports, plays, seals, counters and all that follows them.
#include "server/rules/counters.hpp"
#include "server/rules/figures.hpp"
#include "server/rules/options.hpp"
#include "server/views/log.hpp"

namespace tessera::views {
namespace {

using codec::Object;
using rules::army_name;
using rules::sentence;

std::string chit_name(const Log& log, int cup) {
  return rules::category_name(*log.table.book, log.table.chit(cup).category) + " chit";
}

// "Illness, Inspired or Confusion", without Universal, which is on every chit.
std::string face_name(const Log& log, int cup) {
  std::vector<std::string> names;
  for (const rules::Holding& option : rules::options_of(log.state, log.table.chit(cup))) {
    if (!option.effect.category.empty()) names.push_back(option.effect.name);
  }
  return listed(names, "or");
}

Object& about_chit(Object& entry, const Log& log, int cup) {
  return entry.set("chit", log.table.chit(cup).category);
}

// The only place where a cup's seed leaves the server.
Object& with_opening(Object& entry, const Log& log, int cup) {
  const rules::Cup& opened = log.state.cup(cup);
  about_chit(entry, log, cup)
      .set("seat", log.holder(cup))
      .set("cup", cup + 1)
      .set("face", log.state.hand(cup).face);
  return entry.set("seed", opened.seed).add("face_salt", opened.face_salt);
}

}  // namespace

void tell(Log& log, const ev::ChitDrawn& e) {
  const Seat seat = log.holder(e.cup);
  const auto describe = [&](Object& entry) -> Object& {
    return about_chit(entry, log, e.cup).set("army", log.table.chit(e.cup).army).set("cup", e.cup + 1);
  };
  describe(log.to_all("drawn", fmt::format("{} draws a {}, unseen.", log.name(seat), chit_name(log, e.cup))));
  describe(log.in_secret(seat, "chit",
                         sentence(fmt::format("{}'s {} is number {}: {}", log.name(seat),
                                              chit_name(log, e.cup), e.face, face_name(log, e.cup)))))
      .set("face", e.face);
}

void tell(Log& log, const ev::Reported& e) {
  const std::string what = rules::report_phrase(*log.table.book, e.event, e.army, e.sighting);
  log.to_all("report", fmt::format("{} reports that {}.", log.name(e.seat), what))
      .set("seat", e.seat)
      .set("report", e.id)
      .set("event", e.event)
      .set("army", e.army)
      .add_members(e.sighting);
}

void tell(Log& log, const ev::Passed& e) {
  const Seat seat = log.table.seat_of(e.army);
  log.to_all("pass", log.name(seat) + " lets it pass.").set("seat", seat).set("report", e.report);
}

void tell(Log& log, const ev::Played& e) {
  const rules::Play& play = e.play;
  const rules::Effect* effect = log.table.book->effect(play.effect);
  if (effect == nullptr) throw std::runtime_error("an effect that the rulebook lacks");
  std::string text =
      fmt::format("{}{} {} ({}, number {}). {}", log.name(log.holder(e.cup)),
                  e.sealed ? "'s sealed play fires:" : " plays", effect->name, chit_name(log, e.cup),
                  play.face, rules::with_numbers(effect->summary, play.numbers));
  for (const std::string& detail : rules::described_choices(*effect, play.choices)) text += ' ' + detail;
  if (!e.outcome.empty()) {
    text += ' ' + e.outcome;
  } else if (effect->target == rules::Whose::their) {
    text += fmt::format(" It falls on the {} army.", army_name(other(log.table.chit(e.cup).army)));
  }
  Object& entry = with_opening(log.to_all("played", text), log, e.cup);
  entry.set("army", log.table.chit(e.cup).army).set("effect", play.effect).set("name", effect->name);
  entry.set("choices", play.choices)
      .set("wording", play.wording)
      .set("sealed", e.sealed)
      .add("report", play.report);
  entry.set("notes", rules::notes_of(*effect, play.numbers));
  if (!play.picks.empty()) entry.set("picks", play.picks);
  if (e.throws_hidden) return;
  if (!play.pick_numbers.empty()) entry.set("pick_numbers", play.pick_numbers);
  with_dice(entry, e.throws);
}

std::string seal_text(const rules::Table& table, const rules::Seal& seal) {
  std::vector<std::string> answers;
  for (const auto& each : seal.choices.one) answers.push_back(each.second);
  for (const auto& each : seal.choices.many) answers.push_back(joined(each.second, ", "));
  return fmt::format("{}{} is sealed. {}", rules::effect_name(*table.book, seal.effect),
                     answers.empty() ? "" : " (" + joined(answers, "; ") + ")",
                     seal.when ? "It fires at " + rules::stop_phrase(*seal.when) + '.'
                               : "It will not fire by itself: it waits to be played.");
}

void tell(Log& log, const ev::Sealed& e) {
  about_chit(log.in_secret(log.holder(e.cup), "sealed", seal_text(log.table, e.seal)), log, e.cup)
      .add_members(e.seal);
}

void tell(Log& log, const ev::Unsealed& e) {
  const std::string text = fmt::format("The seal on {} is {}", log.effect(e.effect),
                                       e.dropped ? "dropped. " + *e.dropped : "lifted.");
  about_chit(log.in_secret(log.holder(e.cup), "unsealed", text), log, e.cup).set("effect", e.effect);
}

void tell(Log& log, const ev::Lapsed& e) {
  std::vector<std::string> names;
  for (const std::string& effect : e.effects) names.push_back(log.effect(effect));
  const std::string text = fmt::format("The time for {} has passed. {} still holds the chit.", listed(names),
                                       log.name(log.holder(e.cup)));
  about_chit(log.in_secret(log.holder(e.cup), "lapsed", text), log, e.cup).set("effects", e.effects);
}

void tell(Log& log, const ev::HiddenUnitShown& e) {
  constexpr Each<rules::Placed, const char*> where{
      {"springs from ambush", "appears on its rear edge, by the camp", "never came out of hiding"}};
  const rules::SealedPlan& sealed = log.state.secrets.plans[e.seat].sealed.value();
  const std::string& unit = sealed.plan.hidden_unit.value();
  log.to_all("hidden-unit", fmt::format("{}'s hidden unit, {}, {}.", log.name(e.seat), unit, where[e.placed]))
      .add_members(e)
      .set("unit", unit)
      .set("salt", sealed.hidden_salt);
}

void tell(Log& log, const ev::FollowedUp& e) {
  with_dice(log.to_all("follow-up", e.outcome), e.throws)
      .set("seat", e.seat)
      .set("about", rules::about(log.table, e.cup))
      .set("step", e.step)
      .set("choices", e.choices);
}

void tell(Log& log, const ev::ClaimSuggested& /*e*/) {
  log.to_all(
      "claim-suggested",
      fmt::format("{} may counter each other. Either player can claim a counter before the clock moves.",
                  rules::contest_name(log.table)));
}

void tell(Log& log, const ev::Claimed& e) {
  log.to_all("claim", fmt::format("{} claims that {} counter each other.", log.name(e.seat),
                                  rules::contest_name(log.table)))
      .add_members(e);
}

void tell(Log& log, const ev::ClaimDisputed& e) {
  log.to_all("claim-disputed", log.name(e.seat) + " disputes the claim. The umpire will rule.")
      .add_members(e);
}

void tell(Log& log, const ev::ClaimClosed& e) {
  constexpr Each<ev::Verdict, const char*> text{{"accepts the claim: it is a counter.",
                                                 "rejects the claim. Both effects stand.",
                                                 "withdraws the claim. Both effects stand."}};
  log.to_all("claim-closed", log.name(e.seat) + ' ' + text[e.verdict]).add_members(e);
}

std::string counter_text(const rules::Table& table) {
  const rules::Counter& counter = table.counter.value();
  const General& victor = rules::chief_of(table, counter.winner);
  const General& loser = rules::chief_of(table, other(counter.winner));
  Each<Army, std::string> effects;
  for (const rules::Chit& chit : table.chits)
    effects[chit.army] = rules::effect_name(*table.book, chit.play.value().effect);
  const std::string why = counter.by_coin
                              ? fmt::format("{} and {} are both {}, and the coin falls for the {} army",
                                            victor.name, loser.name, victor.grade, army_name(counter.winner))
                              : fmt::format("{} ({}) is a better C-in-C than {} ({})", victor.name,
                                            victor.grade, loser.name, loser.grade);
  return fmt::format("Counter! {}. {} stands, and {} is cancelled and spent.", why, effects[counter.winner],
                     effects[other(counter.winner)]);
}

Object& with_counter(Object& object, const rules::Table& table) {
  std::vector<Object> sides(table.chits.size());
  for (const rules::Chit& chit : table.chits) {
    const General& chief = rules::chief_of(table, chit.army);
    const std::string& effect = chit.play.value().effect;
    // In the order of their keys, as an entry must be.
    Object& side = sides.at(static_cast<std::size_t>(chit.army));
    side.set("army", chit.army).set("chief", chief.name).set("chit", chit.category).set("effect", effect);
    side.set("grade", chief.grade).set("name", rules::effect_name(*table.book, effect));
  }
  return object.set("sides", sides)
      .set("winner", table.counter->winner)
      .set("by", table.counter->by_coin ? "coin" : "grade");
}

void tell(Log& log, const ev::Countered& e) {
  Object& entry = with_counter(log.to_all("counter", counter_text(log.table)), log.table);
  if (e.coin) with_dice(entry, {*e.coin});
}

void tell(Log& log, const ev::Reminded& e) {
  std::string text = rules::stop_label({Phase::turn, log.table.at.turn, log.table.at.army}) + " opens.";
  if (!e.changes.empty()) text += " New: " + joined(e.changes, " ");
  if (!e.lines.empty()) text += " In force: " + joined(e.lines, " ");
  log.to_all("reminder", text).add_members(e);
}

void tell(Log& log, const ev::ChitShown& e) {
  const std::string text =
      fmt::format("{} shows the {}: number {}, {}", log.name(log.holder(e.cup)), chit_name(log, e.cup),
                  log.state.hand(e.cup).face, face_name(log, e.cup));
  with_opening(log.to_all("chit-shown", sentence(text)), log, e.cup);
}

void tell(Log& log, const ev::Voided& e) {
  const std::string text = fmt::format("{} no longer counts, and {} holds the chit again.{}",
                                       log.effect(e.effect), log.name(log.holder(e.cup)),
                                       e.restores ? " The effect that it cancelled counts again." : "");
  about_chit(log.to_all("voided", text), log, e.cup);
}

void tell(Log& log, const ev::PickOpened& e) {
  std::vector<std::string> dice;
  for (const Throw& thrown : e.throws) dice.push_back(fmt::format("{} of {}", thrown.total(), thrown.sides));
  Object& entry = log.to_all(
      "pick-opened", fmt::format("The lot for {} is opened: {}.", log.effect(e.effect), listed(dice)));
  with_dice(about_chit(entry, log, e.cup), e.throws).set("effect", e.effect);
}

}  // namespace tessera::views
