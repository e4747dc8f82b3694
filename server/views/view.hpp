// What one seat sees. It is built up from the public table, and each secret is added only for its audience.
#pragma once

#include "server/aids/aid.hpp"
#include "server/rules/state.hpp"
#include "server/views/actions.hpp"

namespace tessera::views {

std::string view_of(const rules::State& state, Seat seat, const Each<Seat, bool>& online,
                    const std::optional<std::string>& fingerprint);

// view_battle.cpp: armies, chits, weather, effects in force, reports and counters.
void show_battle(codec::Object& view, const rules::State& state, Seat seat);

// view_aids.cpp
void show_aids(codec::Object& view, std::vector<Action>& actions, const rules::State& state, Seat seat);
aids::Scene scene_of(const rules::Table& table);
Json aid_state(const rules::State& state, std::string_view aid);

}  // namespace tessera::views
