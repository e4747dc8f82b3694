#include "server/rules/draft.hpp"

namespace tessera::rules {

const State& Draft::state() {
  if (events_.empty()) return base_;
  if (!copy_) copy_ = std::make_unique<State>(base_);
  for (; applied_ < events_.size(); ++applied_) rules::apply(*copy_, events_[applied_]);
  return *copy_;
}

Throw Draft::named_dice(std::string label, int count, int sides) {
  // The last entropy arrives in the very command that leaves the lobby.
  const State& game = base_.table.at.phase == Phase::lobby ? state() : base_;
  return derive(dice_key(game.table, game.secrets.seeds.dice), std::move(label), count, sides);
}

DiceKey dice_key(const Table& table, std::string_view seed) {
  return {seed, table.seats[Seat::player1].entropy, table.seats[Seat::player2].entropy};
}

}  // namespace tessera::rules
