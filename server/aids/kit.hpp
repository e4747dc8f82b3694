// What an aid is made from. It declares each action once, and the kit lists, guards and checks it.
#pragma once

#include <fmt/core.h>

#include <cstdint>

#include "protocol/text.hpp"
#include "server/aids/aid.hpp"
#include "server/aids/choices.hpp"
#include "server/aids/fields.hpp"

namespace tessera::aids {

using Lines = std::vector<std::string>;

enum class Who : std::uint8_t {
  anyone,   // A player or the umpire.
  player,   // Not the umpire.
  referee,  // The umpire, or either player when there is none.
  umpire,   // It is a secret from the players.
};

// An aid as one seat finds it.
struct Look {
  Fields state;
  const Scene& scene;
  Seat seat;
};

// An aid as the clock moves.
struct Table {
  Sheet state;
  const Scene& scene;
  Desk& desk;

  int die(int sides) { return desk.roll(1, sides).total(); }
};

// An aid as a seat uses it. `in` has passed the check of the action's choices.
struct Call : Table {
  Seat seat;
  Fields in;
  Sheet result;

  // Notes that begin with the seat's name: "Anna " + `deed`.
  void tell(std::string_view deed);
  void tell_privately(std::string_view deed);
};

struct Step {
  std::string id;
  std::string label;
  Objection (*run)(Call&) = nullptr;
  Who who = Who::anyone;
  Objection closed;  // Why it cannot be done now.
  std::vector<Choice> choices;
  std::string help;
};
using Steps = std::vector<Step>;

struct Design {
  std::string_view id;
  std::string_view name;
  std::string_view description;
  Steps (*steps)(const Look&) = nullptr;
  Lines (*panel)(const Look&) = nullptr;
  void (*open_turn)(Table&) = nullptr;
  void (*close_turn)(Table&) = nullptr;
};

class DesignedAid final : public Aid {
 public:
  explicit DesignedAid(Design design) : design_(design) {}

  std::string_view id() const override { return design_.id; }
  std::string_view name() const override { return design_.name; }
  std::string_view description() const override { return design_.description; }
  std::vector<Action> actions(const Json& state, const Scene& scene, Seat seat) const override;
  Lines panel(const Json& state, const Scene& scene, Seat seat) const override;
  Result<Json> act(Json& state, const Scene& scene, Seat seat, std::string_view action, const Json& choices,
                   Desk& desk) const override;
  void open_turn(Json& state, const Scene& scene, Desk& desk) const override;
  void close_turn(Json& state, const Scene& scene, Desk& desk) const override;

 private:
  Design design_;
};

Objection too_early_if(bool closed, std::string why);
Objection too_late_if(bool closed, std::string why);
Objection either(Objection first, Objection second);
Objection dice_not_ready(const Scene& scene);
Refusal bad_choice(std::string field, std::string why);

// Keeps state bounded: objects when a row called `name` would be one more than `most` in the list at `key`.
Objection no_room(Fields state, std::string_view key, std::string_view name, std::size_t most);

void append(Lines& lines, const Lines& more);

// "3 + 4".
std::string faces_of(const Throw& thrown, std::string_view separator = " + ");

}  // namespace tessera::aids
