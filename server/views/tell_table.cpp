// Entries for plans, dice, talk, corrections, aids and the end.
#include "server/views/log.hpp"

namespace tessera::views {
namespace {

using codec::Object;
using rules::sentence;
using Texts = std::vector<std::string>;

// Without the hidden unit, which opens only with its chit.
Texts plan_parts(const Plan& plan) {
  Texts parts;
  const Texts away = plan.off_table_generals.value_or(Texts{});
  if (!away.empty()) parts.push_back("off the table: " + listed(away));
  int number = 0;
  for (const std::string& item : plan.items.value_or(Texts{}))
    parts.push_back(fmt::format("({}) {}", ++number, item));
  return parts;
}

std::string plan_text(const Texts& parts) { return parts.empty() ? "no notes" : joined(parts, "; "); }

std::string roll_text(const rules::Roll& roll) {
  return to_string(roll.spec) + (roll.purpose ? " for " + *roll.purpose : "") + ": " +
         rules::dice_sum(roll.thrown.faces, roll.spec.modifier);
}

Object& about_roll(Object& entry, const rules::Roll& roll) {
  return entry.set("seat", roll.seat).set("roll", roll.number).set("spec", to_string(roll.spec));
}

void with_result(Object& entry, const rules::Roll& roll) {
  with_dice(about_roll(entry, roll), {roll.thrown})
      .add("purpose", roll.purpose)
      .set("total", roll.thrown.total() + roll.spec.modifier);
}

std::string with_reason(const std::string& text, const rules::Proposal& proposal) {
  return sentence(text) + (proposal.reason ? sentence(" Reason: " + *proposal.reason) : "");
}

void about_proposal(Object& entry, Seat seat, const rules::Proposal& proposal) {
  entry.set("seat", seat).set("command", proposal.command).add("reason", proposal.reason);
}

}  // namespace

void tell(Log& log, const ev::PlanWritten& e) {
  Texts parts = plan_parts(e.plan);
  if (e.plan.hidden_unit) parts.insert(parts.begin(), "hidden unit: " + *e.plan.hidden_unit);
  log.in_secret(e.seat, "plan", sentence(log.name(e.seat) + "'s plan: " + plan_text(parts)))
      .set("seat", e.seat)
      .add_members(e.plan);
}

void tell(Log& log, const ev::PlanSealed& e) {
  const Plan& plan = e.sealed.plan;
  const std::string content =
      plan_content(plan.off_table_generals.value_or(Texts{}), plan.items.value_or(Texts{}));
  log.to_all("plan-sealed", log.name(e.seat) + "'s plan is sealed.")
      .set("seat", e.seat)
      .set("commitment", commitment("plan", e.sealed.salt, content))
      .set("hidden_commitment",
           commitment("hidden-unit", e.sealed.hidden_salt, plan.hidden_unit.value_or("")));
}

void tell(Log& log, const ev::ItemShown& e) {
  log.to_all("item-shown", sentence(fmt::format("{} shows item {} of the sealed plan: {}", log.name(e.seat),
                                                e.item, e.words)))
      .add_members(e);
}

void tell(Log& log, const ev::PlanOpened& e) {
  const rules::SealedPlan& sealed = log.state.secrets.plans[e.seat].sealed.value();
  log.to_all("plan-opened",
             sentence(log.name(e.seat) + "'s plan is opened: " + plan_text(plan_parts(sealed.plan))))
      .set("seat", e.seat)
      .set("salt", sealed.salt)
      .set("items", sealed.plan.items.value_or(Texts{}))
      .set("off_table_generals", sealed.plan.off_table_generals.value_or(Texts{}));
}

void tell(Log& log, const ev::Rolled& e) {
  const std::string name = log.name(e.seat);
  if (!e.secret) return with_result(log.to_all("rolled", name + " rolls " + roll_text(e)), e);
  about_roll(log.to_all("rolled-secretly",
                        fmt::format("{} rolls {} in secret (roll {}).", name, to_string(e.spec), e.number)),
             e);
  with_result(log.in_secret(e.seat, "rolled", name + " secretly rolls " + roll_text(e)), e);
}

void tell(Log& log, const ev::RollShown& e) {
  with_result(log.to_all("roll-shown",
                         fmt::format("{}'s secret roll {} was {}", log.name(e.seat), e.number, roll_text(e))),
              e);
}

void tell(Log& log, const ev::CpRolled& e) {
  const std::string text = fmt::format(
      "CP for {}: ({} + {}) / 2 rounded up{} gives {} CP, besides his free one.", e.general, e.thrown.total(),
      e.figure, e.change == 0 ? "" : fmt::format(", then {},", with_sign(e.change)), e.total);
  with_dice(log.to_all("cp", text), {e.thrown})
      .set("seat", e.seat)
      .set("general", e.general)
      .set("figure", e.figure)
      .set("change", e.change)
      .set("total", e.total);
}

void tell(Log& log, const ev::Said& e) {
  if (!e.to) {
    log.to_all("said", log.name(e.seat) + ": " + e.words).add_members(e);
    return;
  }
  const std::string text = fmt::format("{}, privately to {}: {}", log.name(e.seat), log.name(*e.to), e.words);
  log.in_secret(is_player(e.seat) ? e.seat : *e.to, "said", text).add_members(e);
}

std::string proposal_text(const rules::Table& table, Seat seat, const rules::Proposal& proposal) {
  return with_reason(rules::seat_name(table, seat) + " proposes to " + proposal.text, proposal);
}

void tell(Log& log, const ev::Proposed& e) {
  about_proposal(log.to_all("proposed", proposal_text(log.table, e.seat, e.proposal)), e.seat, e.proposal);
}

void tell(Log& log, const ev::Withdrawn& e) {
  about_proposal(
      log.to_all("withdrawn", sentence(log.name(e.seat) + " withdraws the proposal to " + e.proposal.text)),
      e.seat, e.proposal);
}

void tell(Log& log, const ev::Corrected& e) {
  const std::string who = e.seat == Seat::umpire ? "The umpire decides to " : "Both players agree to ";
  about_proposal(log.to_all("correction", with_reason(who + e.proposal.text, e.proposal)), e.seat,
                 e.proposal);
}

void tell(Log& log, const ev::AidNoted& e) {
  Object& entry = e.owner ? log.in_secret(*e.owner, "aid", e.text) : log.to_all("aid", e.text);
  with_dice(entry, e.throws).set("aid", e.aid).add("seat", e.seat);
}

// An aid tells of its changes in notes.
void tell(Log& /*log*/, const ev::AidChanged& /*e*/) {}

void tell(Log& log, const ev::SeedOpened& /*e*/) {
  log.to_all("seed-opened", "The dice seed is opened, so anyone can check every roll.")
      .set("seed", log.state.secrets.seeds.dice);
}

std::string outcome_text(const rules::Table& table) {
  const auto [how, seat] = table.ending.value();
  if (how == rules::Ending::resigned) return rules::seat_name(table, seat) + " resigned. The game is over.";
  return how == rules::Ending::umpire ? "The umpire ended the game." : "Both players agreed to end the game.";
}

void tell(Log& log, const ev::Ended& e) {
  Object& entry = log.to_all("ended", outcome_text(log.table)).set("how", e.how);
  if (e.how == rules::Ending::resigned) entry.set("seat", e.seat);
}

}  // namespace tessera::views
