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

int place_of(const Table& table, Army army, const General& general) {
  return static_cast<int>(&general - table.force(army).generals.data());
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

int modifier_of(const Table& table, Army army, const General& general) {
  int change = 0;
  for (const Active& active : active_effects(table)) {
    if (active.target() == army)
      change += mechanics(active.effect).order_change(active, general, figure_of(table, general) + change);
  }
  return change;
}

bool has_rolled_cp(const Table& table, Army army, const General& general) {
  const auto last = table.cp_turns[army].find(place_of(table, army, general));
  return last != table.cp_turns[army].end() && last->second >= table.at.turn;
}

bool is_absent(const Table& table, Army army, const General& general, const std::optional<Stop>& at) {
  const auto all = active_effects(table);
  return std::any_of(all.begin(), all.end(), [&](const Active& active) {
    return active.target() == army &&
           mechanics(active.effect).keeps_away(active, general, at.value_or(table.at));
  });
}

int break_point(const Table& table, Army army) {
  int points = table.force(army).break_point;
  for (const Active& active : active_effects(table))
    points += mechanics(active.effect).break_point_change(active, army);
  return std::max(0, points);
}

Moves move_change(const Table& table, Army army) {
  Moves moves;
  const Weather* weather = rolled_weather(table);
  if (weather != nullptr && weather->mechanism != Sky::heat) moves = {weather->foot, weather->mounted};
  for (const Active& active : active_effects(table)) {
    const int change = active.target() == army ? mechanics(active.effect).move_change(active) : 0;
    moves.foot += change;
    moves.mounted += change;
  }
  return moves;
}

}  // namespace tessera::rules
