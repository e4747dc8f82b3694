// Stands in for the game around an aid, and holds every aid to the promises of aid.hpp.
#include "tests/aids/rig.hpp"

#include <nlohmann/json.hpp>

#include "protocol/limits.hpp"
#include "protocol/text.hpp"

namespace tessera::aids {

Rig::Rig(std::string_view aid, bool has_umpire)
    : aid(*find_aid(aid)),
      scene{0, has_umpire, {{"Anna", "Ben", "Uma", ""}}},
      state(std::make_shared<Json>(Json::object())) {}

Rig& Rig::dice(int sides, const std::vector<int>& faces) {
  for (const int face : faces) script_.emplace_back(sides, face);
  return *this;
}

Throw Rig::roll(int count, int sides) {
  REQUIRE(scene.turn > 0);
  REQUIRE((count >= 1 && count <= limits::dice_a_roll && sides >= 2 && sides <= limits::die_sides));
  Throw thrown{"", sides, {}};
  for (int i = 0; i < count; ++i) {
    if (unscripted != nullptr) dice(sides, {unscripted(sides)});
    REQUIRE_MESSAGE(!script_.empty(), "an unexpected roll");
    REQUIRE(script_.front().first == sides);
    thrown.faces.push_back(script_.front().second);
    script_.pop_front();
  }
  dice_unlogged_ = true;
  return thrown;
}

void Rig::note(std::string text, Audience audience) {
  if (audience.is_public()) dice_unlogged_ = false;
  notes_.emplace_back(std::move(text), audience);
}

void Rig::next_turn() {
  if (scene.turn > 0) aid.close_turn(*state, scene, *this);
  ++scene.turn;
  aid.open_turn(*state, scene, *this);
  REQUIRE_FALSE(dice_unlogged_);
}

std::string Rig::attempt(Seat seat, std::string_view action, std::string_view choices) {
  Json draft = *state;
  const std::size_t noted = notes_.size();
  const auto result = aid.act(draft, scene, seat, action, Json::parse(choices), *this);
  REQUIRE_FALSE(dice_unlogged_);
  if (!result) {
    REQUIRE(notes_.size() == noted);
    const Refusal& refusal = result.refusal();
    return std::string(name_of(refusal.code)) + (refusal.field.empty() ? "" : " ") + refusal.field + ": " +
           refusal.message;
  }
  REQUIRE(notes_.size() > noted);
  *state = Json::parse(draft.dump());
  return result->dump();
}

std::string Rig::act(Seat seat, std::string_view action, std::string_view choices, const char* key) {
  const std::string answer = attempt(seat, action, choices);
  REQUIRE_MESSAGE(answer.front() == '{', answer);
  return Json::parse(answer)[key].dump();
}

std::string Rig::umpire(std::string_view action, std::string_view choices, const char* key) {
  return act(Seat::umpire, action, choices, key);
}

std::string Rig::player(std::string_view action, std::string_view choices, const char* key) {
  return act(Seat::player1, action, choices, key);
}

std::string Rig::panel(Seat seat) const { return joined(aid.panel(*state, scene, seat), "\n"); }

std::string Rig::offered(Seat seat) const {
  std::vector<std::string> ids;
  for (const Action& action : aid.actions(*state, scene, seat)) ids.push_back(action.id);
  return joined(ids, " ");
}

std::string Rig::log(Seat seat) const {
  std::string all;
  for (const auto& note : notes_) {
    if (note.second.includes(seat)) all += note.first + '\n';
  }
  return all;
}

std::string Rig::seen_by(Seat seat) const {
  std::string all = panel(seat) + log(seat);
  for (const Action& action : aid.actions(*state, scene, seat)) {
    all += action.id + action.label + action.help;
    for (const Choice& choice : action.choices) {
      all += choice.name + choice.label;
      for (const Value& value : choice.values) all += value.value;
    }
  }
  return all;
}

}  // namespace tessera::aids
