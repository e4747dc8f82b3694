// Next, and the private warnings of what a player would lose by it.
#include <algorithm>

#include "server/rules/counters.hpp"
#include "server/rules/options.hpp"
#include "server/rules/progress.hpp"
#include "server/rules/weather.hpp"
#include "server/views/actions.hpp"

namespace tessera::views {
namespace {

using rules::Holding;

void warn_of_chit(const Menu& menu, const rules::Chit& chit, const Stop& target,
                  std::vector<std::string>& warnings) {
  const auto& seal = menu.state.hand(chit.cup).seal;
  const bool fires = seal && seal->when && !rules::earlier(menu.table, target, *seal->when);
  for (const Holding& option : rules::options_of(menu.state, chit)) {
    const std::string& name = option.effect.name;
    const bool open = !rules::why_not_now(option);
    if (rules::lapsed_by(option, target) && !rules::lapsed_by(option, menu.table.at)) {
      if (fires && option.seal() == nullptr) continue;
      if (fires && !rules::lapsed_by(option, *seal->when)) continue;
      warnings.push_back(open ? fmt::format("This is your last chance to play {}.", name)
                              : fmt::format("You would lose {}. {}", name, rules::deadline(option)));
    } else if (open && option.effect.window.timing == rules::Timing::trigger) {
      warnings.push_back(fmt::format("You could still answer the open report with {}.", name));
    }
  }
}

std::vector<std::string> warnings_for(const Menu& menu, const Stop& target) {
  const rules::Table& table = menu.table;
  std::vector<std::string> warnings;
  const auto army = table.army_of(menu.seat);
  if (!army) return warnings;
  for (const rules::Chit& chit : table.chits) {
    if (chit.army == army && chit.held()) warn_of_chit(menu, chit, target, warnings);
  }
  for (const rules::FollowUp& each : rules::follow_ups(table)) {
    if (each.awaited && each.by == army) warnings.push_back(rules::sentence("Still to do: " + each.label));
  }
  if (rules::claim_suggested(table))
    warnings.emplace_back("A counter can be claimed only before the clock moves.");
  const auto& units = menu.state.secrets.units[*army];
  if (table.at.phase == Phase::deployment && !table.restated[*army] &&
      std::any_of(units.begin(), units.end(),
                  [&](const Unit& unit) { return rules::stays_off(table, unit); })) {
    warnings.emplace_back("Your elephants cannot deploy in the cold. Restate your break point without them.");
  }
  return warnings;
}

void offer_ready(Menu& menu, std::string name, std::string label, const Stop& target, bool skip) {
  Action& ready = menu.offer_here({"ready", std::move(name), std::move(label), "clock"}).with("skip", skip);
  ready.warnings = warnings_for(menu, target);
  ready.entropy = menu.table.seats[menu.seat].entropy.empty();
}

}  // namespace

void offer_clock(Menu& menu) {
  const rules::Table& table = menu.table;
  if (!is_player(menu.seat) || rules::why_held(table, menu.seat)) return;
  if (table.seats[menu.seat].ready) {
    menu.offer({"unready", "unready", "Not ready yet", "clock"});
    return;
  }
  const Stop next = rules::next_stop(table);
  const Stop step = rules::stop_after(table, table.at);
  offer_ready(menu, "next", "Next: " + rules::stop_label(next), next, true);
  if (step != next) offer_ready(menu, "step", "One stop: " + rules::stop_label(step), step, false);
}

}  // namespace tessera::views
