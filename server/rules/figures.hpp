// An army's numbers once the effects in force are counted.
#pragma once

#include "server/rules/table.hpp"

namespace tessera::rules {

const General& chief_of(const Table& table, Army army);
const General* find_general(const Table& table, Army army, std::string_view name);

// His place among his army's generals, from 0. He must be one of the table's own, not a copy.
int place_of(const Table& table, Army army, const General& general);

// The grade's place among the rulebook's, from 0.
int grade_rank(const Table& table, const General& general);

// His cards, or his command modifier, before effects.
int figure_of(const Table& table, const General& general);

// This turn's change to his cards or CP, after floors.
int modifier_of(const Table& table, Army army, const General& general);

// For this turn, here and not at the table.
bool has_rolled_cp(const Table& table, Army army, const General& general);

// Now, or at a stop that is to come.
bool is_absent(const Table& table, Army army, const General& general, const std::optional<Stop>& at = {});

int break_point(const Table& table, Army army);

struct Moves {
  int foot = 0;
  int mounted = 0;
};

// The change to every move under weather and effects together, but for heat, which falls on some troops only.
Moves move_change(const Table& table, Army army);

}  // namespace tessera::rules
