#include "server/views/view.hpp"

#include "server/rules/choices.hpp"

namespace tessera::views {

Action& Viewer::add(Action&& action, std::vector<Choice> nested) {
  for (Choice& choice : nested) choice.nested = true;
  action.choices.insert(action.choices.begin(), std::make_move_iterator(nested.begin()),
                        std::make_move_iterator(nested.end()));
  return view.actions.emplace_back(std::move(action));
}

view::View view_of(const rules::State& state, Seat seat, const Each<Seat, bool>& online) {
  Viewer viewer{state, state.table, state.table.standing_of(seat), seat, {}};
  viewer.view.actions.reserve(32);
  for (const auto show :
       {show_clock, show_armies, show_weather, show_plans, show_reports, show_counters, show_chits, show_dice,
        show_cards, show_notes, show_tallies, show_chains, show_generals, show_talk})
    show(viewer);
  show_seats(viewer, online);
  show_away(viewer);
  show_corrections(viewer);
  show_aids(viewer);
  return std::move(viewer.view);
}

Choice reason_choice(bool required) {
  return {"reason", "Why? Everyone will read this", ChoiceType::text, required};
}

Choice number_choice(std::string name, std::string label, int min, int max, bool required) {
  Choice choice{std::move(name), std::move(label), ChoiceType::number, required};
  choice.min = min;
  choice.max = max;
  return choice;
}

Choice army_choice(const rules::Table& table, std::string name, std::string label) {
  std::vector<Value> values;
  for (const Army army : both_armies) {
    values.push_back({std::string(name_of(army)), fmt::format("{} ({})", rules::army_name(army),
                                                              rules::seat_name(table, table.seat_of(army)))});
  }
  return rules::select_one(std::move(name), std::move(label), std::move(values));
}

Choice player_choice(const rules::Table& table, std::string name, std::string label) {
  std::vector<Value> values;
  for (const Seat seat : players)
    values.push_back({std::string(name_of(seat)), rules::seat_name(table, seat)});
  return rules::select_one(std::move(name), std::move(label), std::move(values));
}

}  // namespace tessera::views
