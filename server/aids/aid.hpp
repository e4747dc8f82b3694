// The one interface behind every table aid.
//
// An aid keeps nothing itself. Its state is a JSON object that starts empty and is stored whole after each
// change, so its keys are part of the journal's format. Only `panel`, `actions`, results and notes reach a
// seat, and none of them may depend on a secret that the seat does not hold.
#pragma once

#include <string>
#include <string_view>
#include <vector>

#include "protocol/dice.hpp"
#include "protocol/form.hpp"
#include "protocol/json.hpp"
#include "protocol/seat.hpp"

namespace tessera::aids {

// What an aid knows of the game.
struct Scene {
  int turn = 0;             // The furthest turn reached: 0 before the first. A rewind does not undo an aid.
  bool has_umpire = false;  // Someone holds the umpire's seat.
  Each<Seat, std::string> names;
};

// How an aid rolls and speaks.
class Desk {
 public:
  virtual ~Desk() = default;

  // Checkable dice, logged with the next public note. Rolling is public, so a private action never rolls.
  // In the lobby the dice are not ready, and an action that rolls there is refused.
  virtual Throw roll(int count, int sides) = 0;
  virtual void note(std::string text, Audience audience = Audience::everyone()) = 0;
};

struct Action {
  std::string id;
  std::string label;
  std::vector<Choice> choices;
  std::string help;
};

class Aid {
 public:
  virtual ~Aid() = default;

  virtual std::string_view id() const = 0;
  virtual std::string_view name() const = 0;
  virtual std::string_view description() const = 0;

  // What a player or the umpire can do now.
  virtual std::vector<Action> actions(const Json& state, const Scene& scene, Seat seat) const = 0;

  // What is in force, and what the aid still needs, a sentence a line.
  virtual std::vector<std::string> panel(const Json& state, const Scene& scene, Seat seat) const = 0;

  // Gives the answer's `result`, an object. After a refusal the state and the notes are thrown away.
  virtual Result<Json> act(Json& state, const Scene& scene, Seat seat, std::string_view action,
                           const Json& choices, Desk& desk) const = 0;

  // Each is called once for each turn, as the clock moves. `scene.turn` is the turn that opens or closes.
  virtual void open_turn(Json& /*state*/, const Scene& /*scene*/, Desk& /*desk*/) const {}
  virtual void close_turn(Json& /*state*/, const Scene& /*scene*/, Desk& /*desk*/) const {}
};

const std::vector<const Aid*>& all_aids();
const Aid* find_aid(std::string_view id);

}  // namespace tessera::aids
