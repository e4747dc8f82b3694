// What one seat sees, and what it can do. The view is built up from nothing: each topic adds its public part,
// and a secret only for its audience.
#pragma once

#include "protocol/view.hpp"
#include "server/rules/decide.hpp"
#include "server/rules/words.hpp"

namespace tessera::views {

using view::Action;
using view::Group;

// A list in braces would copy each one, with all its values.
template <class... Each>
std::vector<Choice> choices(Each... each) {
  std::vector<Choice> all;
  all.reserve(sizeof...(each) + 1);
  (all.push_back(std::move(each)), ...);
  return all;
}

Choice reason_choice(bool required);

// What a player agrees to by accepting the umpire.
std::string umpire_terms(const rules::Table& table);

struct Viewer {
  const rules::State& state;
  const rules::Table& table;
  Seat seat;    // A spectator, for an umpire who is not yet accepted.
  Seat holder;  // The seat that he holds.
  view::View view;

  bool sees_secrets_of(Seat owner) const { return Audience::secret_of(owner).includes(seat); }

  template <class Command>
  bool may() const {
    return rules::has_right(table, holder, right_to(static_cast<const Command*>(nullptr)));
  }

  // `nested` are answered under the request's `choices`.
  template <class Command>
  Action& offer(Action action, std::vector<Choice> nested = {}) {
    action.type = codec::tag<Command>;
    if constexpr (requires(Command command) { command.at; }) action.with("at", to_string(table.at));
    return add(std::move(action), std::move(nested));
  }

  // Something that the umpire does alone, and a player proposes. It asks for a reason if the command needs
  // one.
  template <class Command>
  Action& offer_correction(std::string label, std::vector<Choice> choices = {}) {
    if (std::is_same_v<decltype(Command::reason), std::string>) choices.push_back(reason_choice(true));
    return offer<Command>({std::string(codec::tag<Command>), std::move(label), Group::correct,
                           std::move(choices),
                           is_player(seat) ? "It happens once the other player agrees." : ""});
  }

  Action& add(Action&& action, std::vector<Choice> nested = {});
};

view::View view_of(const rules::State& state, Seat seat, const Each<Seat, bool>& online);

// One for each topic, in the order of their actions.
void show_clock(Viewer& viewer);
void show_armies(Viewer& viewer);
void show_weather(Viewer& viewer);
void show_plans(Viewer& viewer);
void show_reports(Viewer& viewer);
void show_counters(Viewer& viewer);
void show_chits(Viewer& viewer);
void show_dice(Viewer& viewer);
void show_cards(Viewer& viewer);
void show_notes(Viewer& viewer);
void show_tallies(Viewer& viewer);
void show_generals(Viewer& viewer);
void show_chains(Viewer& viewer);
void show_talk(Viewer& viewer);
void show_seats(Viewer& viewer, const Each<Seat, bool>& online);
void show_away(Viewer& viewer);
void show_corrections(Viewer& viewer);
void show_aids(Viewer& viewer);

Choice number_choice(std::string name, std::string label, int min, int max, bool required = true);
Choice army_choice(const rules::Table& table, std::string name, std::string label);
Choice player_choice(const rules::Table& table, std::string name, std::string label);
Choice winner_choice(const rules::Table& table, bool required);

Action& offer_finish(Viewer& viewer, std::vector<Choice> choices);

// The optional fields that mean something for this kind of report.
std::vector<Choice> sighting_choices(const rules::Rulebook& book, Happening event);

}  // namespace tessera::views
