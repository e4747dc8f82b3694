// The clock: its entries, Next, and the private warnings of what a player would lose by it.
#include <algorithm>

#include "server/rules/choices.hpp"
#include "server/rules/counters.hpp"
#include "server/rules/options.hpp"
#include "server/rules/progress.hpp"
#include "server/rules/seats.hpp"
#include "server/rules/until.hpp"
#include "server/rules/weather.hpp"
#include "server/views/log.hpp"
#include "server/views/view.hpp"
#include "server/views/waiting.hpp"

namespace tessera::views {
namespace {

void warn_of_chit(const Viewer& viewer, const rules::Chit& chit, const Stop& target,
                  std::vector<std::string>& warnings) {
  const auto& seal = viewer.state.underside(chit.cup).seal;
  const bool fires = seal && seal->when && !rules::earlier(viewer.table, target, *seal->when);
  for (const rules::Holding& option : rules::options_of(viewer.state, chit)) {
    const std::string& name = option.effect.name;
    const bool open = !rules::why_not_now(option);
    if (rules::lapsed_by(option, target) && !rules::lapsed_by(option, viewer.table.at)) {
      if (fires && option.seal() == nullptr) continue;
      if (fires && !rules::lapsed_by(option, *seal->when)) continue;
      warnings.push_back(open ? fmt::format("This is your last chance to play {}.", name)
                              : fmt::format("You would lose {}. {}", name, rules::deadline(option)));
    } else if (open && option.effect.window.timing == rules::Timing::trigger) {
      warnings.push_back(fmt::format("You could still answer the open report with {}.", name));
    }
  }
}

// Only where the deal is in use: others have real cards on camera.
void warn_of_deals(const Viewer& viewer, const Stop& target, std::vector<std::string>& warnings) {
  const rules::Table& table = viewer.table;
  const rules::Packs& packs = viewer.state.secrets.packs;
  if (packs.dealt[viewer.seat] == 0 && packs.dealt[opponent(viewer.seat)] == 0) return;
  for (Stop stop = table.at; rules::earlier(table, stop, target); stop = rules::stop_after(table, stop)) {
    if (stop.phase == Phase::turn && packs.dealt[viewer.seat] < stop.turn)
      warnings.push_back(fmt::format("You would miss the deal of turn {}.", stop.turn));
  }
}

std::vector<std::string> warnings_for(const Viewer& viewer, const Stop& target) {
  const rules::Table& table = viewer.table;
  std::vector<std::string> warnings;
  const auto army = table.army_of(viewer.seat);
  if (!army) return warnings;
  for (const rules::Chit& chit : table.chits) {
    if (chit.army == army && chit.held()) warn_of_chit(viewer, chit, target, warnings);
  }
  warn_of_deals(viewer, target, warnings);
  for (const rules::FollowUp& each : rules::follow_ups(table)) {
    if (!each.due.empty() && each.by == army) warnings.push_back(each.due);
    if (each.awaited && each.by == army) warnings.push_back(rules::sentence("Still to do: " + each.label));
  }
  if (rules::claim_suggested(table))
    warnings.emplace_back("A counter can be claimed only before the clock moves.");
  if (rules::owes_break_point(viewer.state, *army))
    warnings.emplace_back(
        "Any elephants of yours cannot deploy in the cold. Restate your break point without them, or confirm "
        "it.");
  return warnings;
}

Action& offer_ready(Viewer& viewer, std::string name, std::string label, const Stop& target, bool skip) {
  Action& ready =
      viewer.offer<cmd::Ready>({std::move(name), std::move(label), Group::clock}).with("skip", skip);
  ready.warnings = warnings_for(viewer, target);
  if (viewer.table.at.phase == Phase::lobby && viewer.table.setup.umpire) {
    ready.with("umpire", rules::umpire_name(viewer.table));
    if (viewer.table.asks_to_accept(viewer.seat))
      ready.warnings.push_back("Going on accepts the umpire. " + umpire_terms(viewer.table));
  }
  ready.entropy = viewer.table.seats[viewer.seat].entropy.empty();
  return ready;
}

// Each warning is given once, with the first stop that would bring it about.
void offer_until(Viewer& viewer, const Stop& next) {
  const rules::Table& table = viewer.table;
  const Stop furthest = rules::furthest_until(table);
  if (!rules::earlier(table, next, furthest)) return;
  Action& until = offer_ready(viewer, "until", "Ready until a later stop", next, true);
  until.help = "The clock goes on without you. A play, a report, a correction or a chit for you stops it.";
  until.confirm = true;
  Texts given = until.warnings;
  std::vector<Value> stops;
  for (Stop stop = next; rules::earlier(table, stop, furthest);) {
    stop = rules::stop_after(table, stop);
    const Stop named = rules::earlier(table, stop, furthest) ? stop : furthest;
    stops.push_back({to_string(named), rules::stop_label(named)});
    Texts warnings = warnings_for(viewer, stop);
    if (rules::stop_before(table, stop) == rules::last_plan_stop(table))
      warnings.emplace_back("Your plan is sealed as it stands, with any ambush or flank march in it.");
    for (const std::string& warning : warnings) {
      if (std::find(given.begin(), given.end(), warning) != given.end()) continue;
      given.push_back(warning);
      until.warnings.push_back(fmt::format("If you go as far as {}: {}", rules::stop_phrase(named), warning));
    }
  }
  until.choices = choices(rules::select_one("until", "Until which stop?", stops));
  until.choices.front().preset = stops.back().value;
}

}  // namespace

void tell(Log& log, const ev::Readied& e) {
  log.to_all(fmt::format("{} is ready{}{}.", log.name(e.seat),
                         e.until ? " until " + rules::stop_phrase(*e.until) : "",
                         e.admits ? ", and accepts " + log.name(Seat::umpire) + " as umpire" : ""),
             entry::Ready{e.seat, e.skip, e.entropy, e.until});
}

void tell(Log& log, const ev::Unreadied& e) {
  log.to_all(log.name(e.seat) + " is not ready after all.", entry::Unready{e.seat});
}

void tell(Log& log, const ev::ClockMoved& e) {
  if (!e.passing) log.to_all(rules::stop_label(e.to) + '.', entry::Clock{e.from, e.to});
}

void tell(Log& log, const ev::Stage4Rolled& e) {
  for (const auto& [thrown, meaning] : e.throws) {
    const char* purpose = thrown.faces.size() == 2 ? "Stage 4" : "Category";
    log.to_all(fmt::format("{} roll: {}: {}.", purpose, rules::dice_sum(thrown.faces), meaning),
               entry::Stage4Roll{}, {thrown});
  }
  std::vector<std::string> parts;
  for (const ChitOwner& chit : e.chits) {
    parts.push_back(fmt::format("The {} army will draw a chit from {}.", rules::army_name(chit.army),
                                rules::category_name(*log.table.book, chit.category)));
  }
  if (parts.empty()) parts.emplace_back("Neither army has a chit.");
  parts.emplace_back(e.weather ? "There will be weather." : "There is no weather effect.");
  log.to_all(joined(parts, " "), entry::Stage4Result{e.chits, e.weather});
}

void tell(Log& log, const ev::Reminded& e) {
  std::string text = rules::stop_label({Phase::turn, log.table.at.turn, log.table.at.army}) + " opens.";
  if (!e.changes.empty()) text += " New: " + joined(e.changes, " ");
  if (!e.lines.empty()) text += " In force: " + joined(e.lines, " ");
  log.to_all(text, entry::Reminder{e.lines, e.changes});
}

void tell(Log& log, const ev::Ended& e) {
  log.to_all(outcome_text(log.table, e.winner),
             entry::Ended{e.how, e.how == Ending::resigned ? std::optional(e.seat) : std::nullopt, e.winner});
}

void show_clock(Viewer& viewer) {
  const rules::Table& table = viewer.table;
  view::View& view = viewer.view;
  const Waiting awaited = waiting(table);
  view.at = table.at;
  view.at_label = rules::stop_label(table.at);
  view.prompt = prompt(table, awaited, viewer.seat);
  if (const auto army = table.army_of(viewer.seat); army && rules::owes_break_point(viewer.state, *army))
    view.prompt += " It is too cold for elephants: restate your break point without them, or confirm it.";
  if (const std::string move = move_to_match(viewer.state, viewer.seat); !move.empty())
    view.prompt.insert(
        0, fmt::format("{} waits for you {}. ", rules::seat_name(table, opponent(viewer.seat)), move));
  view.awaited = awaited.seats;
  if (table.ended()) {
    view.outcome = outcome_text(table);
    view.result = table.result;
    return;
  }
  const Stop next = rules::next_stop(table);
  view.next_stop = next;
  view.next_label = rules::stop_label(next);
  if (!viewer.may<cmd::Ready>()) return;
  const rules::Sitter& sitter = table.seats[viewer.seat];
  const bool held = rules::why_held(table, viewer.seat).has_value();
  if (sitter.until || (sitter.ready && !held)) {
    viewer.offer<cmd::Unready>({"unready", "Not ready yet", Group::clock});
  } else if (!held) {
    const Stop step = rules::stop_after(table, table.at);
    offer_ready(viewer, "next", "Next: " + rules::stop_label(next), next, true);
    if (step != next) offer_ready(viewer, "step", "One stop: " + rules::stop_label(step), step, false);
    // Only here and last: a client may take any `ready` action for Next.
    offer_until(viewer, next);
  }
}

}  // namespace tessera::views
