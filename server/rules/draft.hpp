// The events of one command while it is being decided. A refusal throws the whole draft away.
#pragma once

#include <functional>
#include <memory>

#include "protocol/dice_roll.hpp"
#include "protocol/frames.hpp"
#include "server/rules/events.hpp"

namespace tessera::rules {

// Gives a throw's DiceKey::mix. `named` is its label, if a rule could ask for the same dice again.
using MixSource = std::function<std::string(const Table& table, const std::string* named)>;

class Draft;

// Declares a `decide` for every command, so that one whose topic does not define it will not link.
template <class Command>
struct Decides {
  friend Objection decide(Draft& draft, Seat seat, const Command& command);
};

class Draft
    : boost::mp11::mp_apply<boost::mp11::mp_inherit, boost::mp11::mp_transform<Decides, Command::Types>> {
 public:
  Draft(const State& state, MixSource mix) : base_(state), mix_(std::move(mix)), rolls_(state.table.rolls) {}

  // The game as it would be after the events so far. Ask again after each `add`.
  const State& state();
  const Table& table() { return state().table; }
  const State& before() const { return base_; }

  void add(Event event) { events_.push_back(std::move(event)); }
  std::vector<Event>& events() { return events_; }

  // A label fixes how its dice fall, so asking again after a rewind or a void gives the same ones.
  Throw named_dice(std::string label, int count, int sides);
  // The game's next ordinary roll.
  Throw next_dice(int count, int sides);
  std::vector<Throw> next_roll(const Dice& dice, const std::optional<Dice>& against);
  // A chit, which the cup's own seed hides.
  int draw_from(const Cup& cup);
  // The die that picks the game's Nth card from those that are left.
  int card_die(int number, int left);
  int last_roll() const { return rolls_; }

  // The hash of the invite that a `reissue` would hand out.
  std::string fresh_invite;
  std::string word_hash;               // Of the word in a `recovery`.
  std::optional<answer::Done> answer;  // If there is more to say than "ok".

 private:
  Throw throw_dice(std::string_view seed, std::string label, bool named, int count, int sides);

  const State& base_;
  MixSource mix_;
  std::unique_ptr<State> copy_;  // Made only if a command looks past its own events; a roll never does.
  std::size_t applied_ = 0;
  std::vector<Event> events_;
  int rolls_;
};

// For another file's `decide`: g++ 12 crashes on a plain call to a friend that is defined further down.
template <class Command>
Objection decide_as(Draft& draft, Seat seat, const Command& command) {
  return decide(draft, seat, command);
}

}  // namespace tessera::rules
