// Actions for the bidding, the armies, the battlefield and the plan.
#include "protocol/limits.hpp"
#include "server/rules/choices.hpp"
#include "server/rules/muster.hpp"
#include "server/rules/options.hpp"
#include "server/rules/plans.hpp"
#include "server/rules/weather.hpp"
#include "server/views/actions.hpp"

namespace tessera::views {
namespace {

using rules::select_one;
using Texts = std::vector<std::string>;

constexpr auto most_units = static_cast<int>(limits::units);

void offer_bids(Menu& menu) {
  const rules::Table& table = menu.table;
  if (table.bid && table.bid->first == menu.seat) return;
  if (rules::highest_bid(table) >= 1) {
    menu.offer({"bid",
                "bid",
                "Bid for Rome",
                "setup",
                {number_choice("points", "With how many points would you command Rome?", 1,
                               rules::highest_bid(table))}});
  }
  if (table.bid) {
    menu.offer({"concede",
                "concede",
                "Concede Rome",
                "setup",
                {},
                fmt::format("{} commands Rome with {} points, and you the Enemy.",
                            rules::seat_name(table, table.bid->first), table.bid->second)});
  }
}

void offer_army(Menu& menu) {
  const rules::Rulebook& book = *menu.table.book;
  std::vector<Value> grades;
  for (const rules::Grade& grade : book.grades) grades.push_back({grade.id, capitalised(grade.id)});
  Choice generals{"generals", capitalised(book.general_word) + "s, the C-in-C first", ChoiceType::rows, true};
  generals.min = 1;
  generals.max = static_cast<int>(limits::generals);
  generals.fields = {{"name", "Name", ChoiceType::text, true},
                     select_one("grade", "Grade", grades),
                     {"ally", "Allied or unreliable", ChoiceType::boolean},
                     number_choice("figure",
                                   book.alternate_turns ? "Command modifier, if not his grade's"
                                                        : "Cards, if not his grade's",
                                   0, rules::largest_figure, false)};
  const bool again = menu.table.forces[menu.table.army_of(menu.seat).value()].has_value();
  menu.offer(
      {"army",
       "army",
       again ? "Change my army" : "Enter my army",
       "setup",
       {generals, number_choice("unit_count", fmt::format("How many {}s?", book.unit_word), 1, most_units),
        number_choice("break_point", "Break point", 1, rules::largest_break_point)},
       "Generals, the count and the break point are public. A list of units stays private, but for any that "
       "an effect names."});
}

void offer_restating(Menu& menu) {
  const rules::Table& table = menu.table;
  Action action{
      "restate",
      "restate",
      "Restate the break point",
      "correct",
      {number_choice("break_point", "Break point, before effects", 1, rules::largest_break_point),
       number_choice("unit_count", fmt::format("How many {}s, if that has changed?", table.book->unit_word),
                     1, most_units, false)}};
  const auto army = table.army_of(menu.seat);
  if (!army) action.choices.push_back(army_choice(table, "army", "Which army?"));
  if (army && rules::is_cold(table) && !table.restated[*army] && !table.at.in_battle()) {
    action.label = "Restate the break point without elephants";
    action.group = "setup";
    action.choices[0].label = "Break point without the elephants, before any chit";
    action.help = fmt::format("With them it is {}.", table.force(*army).break_point);
    const auto& list = menu.state.secrets.units[*army];
    const auto deployed = std::count_if(list.begin(), list.end(),
                                        [&](const Unit& unit) { return !rules::stays_off(table, unit); });
    if (deployed > 0) action.choices[1].preset = static_cast<int>(deployed);
  }
  menu.offer(std::move(action));
}

void offer_battlefield(Menu& menu) {
  Choice territory = select_one("territory", "Territory", menu.table.book->territories);
  territory.free = true;
  menu.offer({"battlefield",
              "battlefield",
              menu.table.battlefield ? "Change the battlefield" : "Record the battlefield",
              "setup",
              {territory, army_choice(menu.table, "attacker", "Who attacks?")}});
}

bool could_hide(const Menu& menu, Army army) {
  for (const rules::Chit& chit : menu.table.chits) {
    if (chit.army != army || !chit.held()) continue;
    for (const rules::Holding& option : rules::options_of(menu.state, chit)) {
      if (option.effect.mechanism == rules::Mechanism::hidden_ambush) return true;
    }
  }
  return false;
}

void offer_plan(Menu& menu) {
  const Plan& plan = menu.state.secrets.plans[menu.seat].latest;
  Choice items{"items", "Ambushes, flank marches and other notes, one a line", ChoiceType::lines};
  items.max = static_cast<int>(limits::plan_items);
  items.preset = plan.items.value_or(Texts{});
  Action action{
      "plan",
      "plan",
      "Write my plan",
      "plan",
      {items},
      fmt::format(
          "Only you and an umpire see it. It is sealed as the clock leaves {}, and opened at the end.",
          rules::stop_phrase(rules::last_plan_stop(menu.table)))};
  if (const auto army = menu.table.army_of(menu.seat)) {
    Choice away{"off_table_generals",
                fmt::format("Which {}s start off the table?", menu.table.book->general_word),
                ChoiceType::multi};
    for (const General& general : menu.table.force(*army).generals)
      away.values.push_back({general.name, general.name});
    away.preset = plan.off_table_generals.value_or(Texts{});
    action.choices.push_back(away);
    if (could_hide(menu, *army)) {
      const auto& list = menu.state.secrets.units[*army];
      Choice hidden{"hidden_unit", "Which unit do you keep back for a hidden ambush?",
                    list.empty() ? ChoiceType::text : ChoiceType::select};
      for (const Unit& unit : list) {
        if (unit.elephant != true) hidden.values.push_back({unit.name, unit.name});
      }
      if (plan.hidden_unit) hidden.preset = *plan.hidden_unit;
      action.choices.push_back(hidden);
    }
  }
  menu.offer(std::move(action));
}

}  // namespace

void offer_setup(Menu& menu) {
  const rules::Table& table = menu.table;
  const Phase phase = table.at.phase;
  const bool player = is_player(menu.seat);
  if (player && phase == Phase::bidding) offer_bids(menu);
  if (player && phase == Phase::armies) offer_army(menu);
  if (phase == Phase::terrain_start) offer_battlefield(menu);
  if (table.book->has_armies && phase > Phase::armies) offer_restating(menu);
  if (player && rules::may_write_plan(table) && (!table.book->has_armies || phase > Phase::armies))
    offer_plan(menu);
}

}  // namespace tessera::views
