#include "server/views/view.hpp"

#include "server/rules/clock.hpp"
#include "server/views/log.hpp"
#include "server/views/waiting.hpp"

namespace tessera::views {
namespace {

using codec::Object;
using rules::Table;
using Texts = std::vector<std::string>;

std::optional<std::string> unless_empty(const std::string& text) {
  return text.empty() ? std::nullopt : std::optional(text);
}

void show_game(Object& view, const Table& table) {
  std::optional<Object> house;
  if (const auto& overlay = table.book->house_rules)
    house.emplace().set("id", overlay->value).set("name", overlay->label);
  view.set("game", table.setup.game)
      .set("ruleset", table.book->id)
      .set("size", unless_empty(table.setup.size));
  view.set("title", rules::game_title(table))
      .set("house_rules", house)
      .set("commitments", commitments_of(table.setup.commitments));
}

void show_clock(Object& view, const Table& table, Seat seat) {
  const auto next = table.ended() ? std::nullopt : std::optional(rules::next_stop(table));
  const Waiting awaited = waiting(table);
  view.set("at", table.at).set("at_label", rules::stop_label(table.at)).set("next_stop", next);
  view.set("next_label", next ? std::optional(rules::stop_label(*next)) : std::nullopt);
  view.set("prompt", prompt(table, awaited, seat)).set("awaited", awaited.seats);
}

void show_seats(Object& view, const Table& table, Seat seat, const Each<Seat, bool>& online) {
  Object seats;
  std::vector<Object> proposals;
  for (const Seat each : {Seat::player1, Seat::player2, Seat::umpire}) {
    const rules::Sitter& sitter = table.seats[each];
    Object shown;
    shown.set("state", sitter.tenure).set("name", unless_empty(sitter.name)).set("online", online[each]);
    seats.set(name_of(each), shown.set("ready", sitter.ready).set("army", table.army_of(each)));
    if (const auto& proposal = table.proposals[each]) {
      proposals.emplace_back()
          .set("seat", each)
          .set("type", proposal->command)
          .set("text", proposal_text(table, each, *proposal));
    }
  }
  std::optional<Object> bid;
  if (table.bid) bid.emplace().set("seat", table.bid->first).set("points", table.bid->second);
  view.set("you", Object().set("seat", seat).set("army", table.army_of(seat)));
  view.set("seats", seats).set("bid", bid).set("proposals", proposals);
}

Object plans_for(const rules::State& state, Seat seat) {
  Object all;
  for (const Seat owner : players) {
    const rules::Plans& plans = state.secrets.plans[owner];
    const bool his = Audience::secret_of(owner).includes(seat);
    if (!his && !plans.opened) continue;
    const Plan& plan = plans.opened ? plans.sealed.value().plan : plans.latest;
    Object shown;
    shown.set("items", plan.items.value_or(Texts{}))
        .set("off_table_generals", plan.off_table_generals.value_or(Texts{}));
    if (his || plans.placed) shown.add("hidden_unit", plan.hidden_unit);
    all.set(
        name_of(owner),
        shown.set("sealed", rules::earlier(state.table, rules::last_plan_stop(state.table), state.table.at)));
  }
  return all;
}

}  // namespace

std::string view_of(const rules::State& state, Seat seat, const Each<Seat, bool>& online,
                    const std::optional<std::string>& fingerprint) {
  const Table& table = state.table;
  Object view;
  show_game(view, table);
  show_clock(view, table, seat);
  show_seats(view, table, seat, online);
  show_battle(view, state, seat);
  view.set("plans", plans_for(state, seat));
  view.set("outcome", table.ended() ? std::optional(outcome_text(table)) : std::nullopt)
      .set("fingerprint", fingerprint);

  std::vector<Action> actions = actions_for(state, seat);
  show_aids(view, actions, state, seat);
  std::vector<Object> described;
  described.reserve(actions.size());
  for (const Action& action : actions) described.push_back(describe(action));
  return view.set("actions", described).text();
}

}  // namespace tessera::views
