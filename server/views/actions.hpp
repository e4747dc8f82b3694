// What a seat can do now, described well enough that a client needs no rules.
#pragma once

#include "protocol/writer.hpp"
#include "server/rules/state.hpp"

namespace tessera::views {

struct Action {
  std::string_view type;
  std::string name;  // What to type.
  std::string label;
  std::string_view group;
  std::vector<Choice> choices;  // Answered beside `type`.
  std::string help;
  bool confirm = false;
  std::vector<Choice> nested;  // Answered under `choices`.
  codec::Object send;
  std::vector<std::string> warnings;
  bool entropy = false;

  template <class T>
  Action& with(std::string_view field, const T& value) {
    send.set(field, value);
    return *this;
  }
};

struct Menu {
  const rules::State& state;
  const rules::Table& table;
  Seat seat;
  std::vector<Action> actions;

  Action& offer(Action action) { return actions.emplace_back(std::move(action)); }
  // For the commands that say where their sender saw the clock.
  Action& offer_here(Action action) { return offer(std::move(action)).with("at", table.at); }
};

// All but the aids' actions.
std::vector<Action> actions_for(const rules::State& state, Seat seat);

void offer_clock(Menu& menu);
void offer_setup(Menu& menu);
void offer_chits(Menu& menu);
void offer_answers(Menu& menu);
void offer_table(Menu& menu);
void offer_corrections(Menu& menu);

Choice number_choice(std::string name, std::string label, int min, int max, bool required = true);
Choice army_choice(const rules::Table& table, std::string name, std::string label);
Choice player_choice(const rules::Table& table, std::string name, std::string label);

codec::Object describe(const Action& action);
std::vector<codec::Object> describe(const std::vector<Choice>& choices, bool nested);

}  // namespace tessera::views
