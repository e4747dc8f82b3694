#include "server/rules/figures.hpp"

#include <algorithm>

#include "server/rules/mechanisms/mechanics.hpp"
#include "server/rules/weather.hpp"

namespace tessera::rules {

const General& chief_of(const Table& table, Army army) {
  const auto& generals = table.force(army).generals;
  const auto chief =
      std::find_if(generals.begin(), generals.end(), [](const General& each) { return each.chief == true; });
  return chief != generals.end() ? *chief : generals.at(0);
}

const General* find_general(const Table& table, Army army, std::string_view name) {
  for (const General& general : table.force(army).generals) {
    if (same_name(general.name, name)) return &general;
  }
  return nullptr;
}

int grade_rank(const Table& table, const General& general) {
  const auto& grades = table.book->grades;
  const auto grade =
      std::find_if(grades.begin(), grades.end(), [&](const Grade& each) { return each.id == general.grade; });
  return static_cast<int>(grade - grades.begin());
}

int figure_of(const Table& table, const General& general) {
  return general.figure.value_or(
      table.book->grades.at(static_cast<std::size_t>(grade_rank(table, general))).figure);
}

bool bears_on(const Active& orders, const General& general) {
  return orders.effect.all_generals || orders.play.choices.text("general") == general.name;
}

int order_turn(const Active& orders) {
  const int begun = turn_of(orders.table, orders.target());
  // In the other army's turn, a change that has been used is over, and the next one is what matters.
  const bool used = orders.table.at.army == other(orders.target()) && begun >= orders.number("first_turn");
  return begun + (used ? 1 : 0);
}

int order_change(const Active& orders, int cards, int turn) {
  const std::vector<int>& changes = orders.effect.changes;
  const int elapsed = turn - orders.number("first_turn");
  if (elapsed < 0) return 0;
  const auto step = static_cast<std::size_t>(elapsed);
  const int change = step < changes.size() ? changes[step] : orders.effect.lasting ? changes.back() : 0;
  // CP depend on a die, so their floor is applied when it is rolled.
  if (orders.table.book->alternate_turns) return change;
  return std::max(change, std::min(0, orders.effect.floor - cards));
}

int modifier_of(const Table& table, Army army, const General& general) {
  int change = 0;
  for (const Active& active : active_effects(table)) {
    if (active.effect.mechanism == Mechanism::orders && active.target() == army &&
        bears_on(active, general)) {
      change += order_change(active, figure_of(table, general) + change, order_turn(active));
    }
  }
  return change;
}

bool keeps_away(const Active& absence) {
  return !absence.play.picks.empty() &&
         earlier(absence.table, absence.table.at,
                 turn_start(absence.table, absence.effect.turn, absence.victim()));
}

bool is_absent(const Table& table, Army army, const General& general) {
  const auto all = active_effects(table);
  return std::any_of(all.begin(), all.end(), [&](const Active& active) {
    return active.effect.mechanism == Mechanism::absent_general && active.victim() == army &&
           keeps_away(active) && active.play.picks.front() == general.name;
  });
}

std::pair<Army, int> blessing(const Chit& chit, const Play& play) {
  return play.choices.text("gods") == "with-us" ? std::pair(chit.army, 1) : std::pair(other(chit.army), -1);
}

int break_point(const Table& table, Army army) {
  int points = table.force(army).break_point;
  for (const Active& active : active_effects(table)) {
    if (active.effect.mechanism != Mechanism::break_point) continue;
    const auto [whose, sign] = blessing(active.chit, active.play);
    if (whose == army) points += sign * active.number("change");
  }
  return std::max(0, points);
}

Moves move_change(const Table& table, Army army) {
  Moves moves;
  const Weather* weather = rolled_weather(table);
  if (weather != nullptr && weather->mechanism != Sky::heat) moves = {weather->foot, weather->mounted};
  for (const Active& active : active_effects(table)) {
    if (active.effect.mechanism != Mechanism::move || active.target() != army) continue;
    moves.foot += active.effect.changes.at(0);
    moves.mounted += active.effect.changes.at(0);
  }
  return moves;
}

}  // namespace tessera::rules
