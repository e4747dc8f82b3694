#include "server/rules/draft.hpp"

#include "protocol/fair_cards.hpp"

namespace tessera::rules {

const State& Draft::state() {
  if (events_.empty()) return base_;
  if (!copy_) copy_ = std::make_unique<State>(base_);
  for (; applied_ < events_.size(); ++applied_) rules::apply(*copy_, events_[applied_]);
  return *copy_;
}

Throw Draft::throw_dice(std::string_view seed, std::string label, bool named, int count, int sides) {
  // The last entropy arrives in the very command that leaves the lobby.
  const Table& game = base_.table.at.phase == Phase::lobby ? table() : base_.table;
  const std::string mix = mix_(game, named ? &label : nullptr);
  return derive({seed, game.seats[Seat::player1].entropy, game.seats[Seat::player2].entropy, mix},
                std::move(label), count, sides);
}

Throw Draft::named_dice(std::string label, int count, int sides) {
  return throw_dice(base_.secrets.seeds.dice, std::move(label), true, count, sides);
}

Throw Draft::next_dice(int count, int sides) {
  return throw_dice(base_.secrets.seeds.dice, roll_label(++rolls_), false, count, sides);
}

std::vector<Throw> Draft::next_roll(const Dice& dice, const std::optional<Dice>& against) {
  const auto source = [&](std::string label, int count, int sides) {
    return throw_dice(base_.secrets.seeds.dice, std::move(label), false, count, sides);
  };
  return throws_of(dice, roll_label(++rolls_), source, against);
}

int Draft::card_die(int number, int left) {
  return throw_dice(base_.secrets.seeds.dice, card_label(number), false, 1, left).total();
}

int Draft::draw_from(const Cup& cup) {
  return cup.fixed_face ? *cup.fixed_face : throw_dice(cup.seed, "cup", false, 1, 6).total();
}

}  // namespace tessera::rules
