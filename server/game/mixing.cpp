#include "server/game/mixing.hpp"

#include <algorithm>
#include <utility>

namespace tessera::game {

void Mixing::draw_on(std::shared_ptr<Reserve> reserve, const rules::Table& table) {
  if (!chained_) return;
  reserve_ = std::move(reserve);
  reserve_->follow(table);
}

void Mixing::follow(const Facts& facts, const rules::Table& table) {
  if (!std::exchange(begun_, true)) chained_ = facts.entries.has_value();
  for (const rules::Event& event : facts.events) {
    const auto* mixed = event.as<rules::ev::Mixed>();
    if (mixed == nullptr || mixed->labels.empty()) continue;
    const auto mix = std::make_shared<const std::string>(mixed->mix);
    for (const std::string& label : mixed->labels) first_mixes_.emplace(label, mix);
  }
  if (!reserve_) return;
  reserve_->follow(table);
  // Were a private action to count, the next roll would betray it.
  const auto is_public = [](const Entry& entry) { return entry.audience.is_public(); };
  if (facts.receipt && facts.entries &&
      std::any_of(facts.entries->begin(), facts.entries->end(), is_public)) {
    reserve_->saw(facts.receipt->seat);
  }
}

std::optional<rules::Event> Mixing::greet(Seat seat, const rules::Table& table) const {
  if (!reserve_ || table.ended()) return std::nullopt;
  reserve_->saw(seat);
  const auto head = reserve_->head_to_log();
  if (!head) return std::nullopt;
  return rules::ev::ChainLogged{*head};
}

std::string Mixing::Throws::operator()(const rules::Table& table, const std::string* named) {
  if (!mixing_.chained_) return "";
  if (named != nullptr && mixing_.first_mixes_.contains(*named)) return *mixing_.first_mixes_.at(*named);
  if (!mixed_) {
    const auto use = mixing_.reserve_ ? mixing_.reserve_->next(table, sender_) : std::nullopt;
    mixed_ = rules::ev::Mixed{};
    if (use) {
      const auto& answers = table.find_chain(use->head)->answers;
      mixed_ = rules::ev::Mixed{use->head, use->secret};
      mix_ = mix_of(use->secret, answers[Seat::player1], answers[Seat::player2]);
    }
  }
  if (named != nullptr) {
    mixed_->labels.push_back(*named);
    mixed_->mix = mix_;
  }
  return mix_;
}

void Mixing::Throws::close(std::vector<rules::Event>& events) {
  if (!mixed_) return;
  if (!mixed_->secret.empty() || !mixed_->labels.empty()) events.emplace_back(std::move(*mixed_));
  const auto head = mixing_.reserve_ ? mixing_.reserve_->head_to_log() : std::nullopt;
  if (head) events.emplace_back(rules::ev::ChainLogged{*head});
}

}  // namespace tessera::game
