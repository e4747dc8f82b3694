// Tallies: their entries, their part of the view, and their actions.
#include "server/rules/tallies.hpp"

#include <algorithm>

#include "protocol/ask.hpp"
#include "protocol/limits.hpp"
#include "server/rules/reports.hpp"
#include "server/views/log.hpp"
#include "server/views/view.hpp"

namespace tessera::views {
namespace {

entry::Count counted_now(const rules::Table& table, const std::string& tally, Seat player) {
  const rules::Count count = rules::count_of(table, *rules::find_rule(table.book->tallies, tally), player);
  return {player, tally, count.value, count.limit};
}

Choice change_choice(int usual) {
  Choice change = number_choice("change", "By how many?", -limits::tally_value, limits::tally_value);
  change.preset = usual;
  return change;
}

void offer_tally(Viewer& viewer, const rules::TallyRule& tally) {
  const rules::Table& table = viewer.table;
  Choice whose = player_choice(table, "seat", "Whose?");
  if (is_player(viewer.seat)) whose = ask::preset(whose, std::string(name_of(viewer.seat)));
  const std::string unit = table.book->has_armies ? table.book->unit_word : "unit";
  const Choice which{"unit", fmt::format("Which {}?", unit)};
  viewer
      .offer<cmd::Tally>(
          {"tally " + tally.id, tally.label, Group::tally, {change_choice(1), whose, which}, tally.help})
      .with("tally", tally.id);

  // Like any report, it is offered only while a chit could answer it.
  const auto army = table.army_of(viewer.seat);
  if (tally.broken_unit == 0 || !army || rules::why_no_report(table, Happening::unit_broken) ||
      rules::awaiting(table, {0, Happening::unit_broken, *army}).empty())
    return;
  viewer
      .offer<cmd::Tally>({"broken",
                          fmt::format("My {} {}", unit, table.book->breaks_word),
                          Group::tally,
                          {change_choice(tally.broken_unit), which},
                          "Counts the loss, and gives a chit the chance to answer it."})
      .with("tally", tally.id)
      .with("broken", true);
}

// Only a broken army says who has won: another tally may count for a player or against him.
void offer_result(Viewer& viewer) {
  const rules::Table& table = viewer.table;
  const auto proposes_it = [](const auto& proposal) { return proposal && proposal->command == "finish"; };
  if (std::ranges::any_of(table.proposals.values, proposes_it)) return;
  const auto winner = rules::winner_by_breaking(table);
  Action& result =
      offer_finish(viewer, winner ? std::vector<Choice>{} : std::vector{winner_choice(table, true)});
  result.name = "result";
  result.group = Group::respond;
  if (!winner) return;
  result.label += " as " + rules::result_phrase(table, *winner);
  result.with("winner", *winner);
}

}  // namespace

void tell(Log& log, const ev::Tallied& e) {
  const entry::Count count = counted_now(log.table, e.tally, e.seat);
  log.to_all(fmt::format("{} marks {} {} for {}{}: now {}{}.", log.name(e.by),
                         rules::find_rule(log.table.book->tallies, e.tally)->label, with_sign(e.change),
                         log.name(e.seat), e.unit ? " (" + *e.unit + ')' : "", count.value,
                         count.limit ? fmt::format(", with a limit of {}", *count.limit) : ""),
             entry::Tally{count, e.by, e.change, e.unit});
}

void tell(Log& log, const ev::LimitReached& e) {
  const rules::TallyRule& tally = *rules::find_rule(log.table.book->tallies, e.tally);
  const entry::Count count = counted_now(log.table, e.tally, e.seat);
  log.to_all(
      tally.breaks_army
          ? fmt::format("{}'s army has reached its break point of {}. The game goes on until you end it.",
                        log.name(e.seat), count.limit.value())
          : fmt::format("{} has reached the limit of {} in {}.", log.name(e.seat), count.limit.value(),
                        tally.label),
      entry::LimitReached{count});
}

void show_tallies(Viewer& viewer) {
  const rules::Table& table = viewer.table;
  if (table.at.phase == Phase::lobby) return;
  bool reached = false;
  for (const rules::TallyRule& tally : table.book->tallies) {
    for (const Seat player : players) {
      const rules::Count count = rules::count_of(table, tally, player);
      viewer.view.tallies.push_back({tally.id, tally.label, player, count.value, count.limit, count.reached});
      reached = reached || count.reached;
    }
    const bool of_use =
        !tally.breaks_army || table.at.phase >= Phase::after_deployment || table.tallies.contains(tally.id);
    if (of_use && viewer.may<cmd::Tally>()) offer_tally(viewer, tally);
  }
  if (reached && viewer.may<cmd::Finish>()) offer_result(viewer);
}

}  // namespace tessera::views
