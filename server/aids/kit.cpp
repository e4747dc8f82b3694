// Runs an aid from its design.
#include "server/aids/kit.hpp"

#include <nlohmann/json.hpp>

namespace tessera::aids {
namespace {

// Empty if the seat may.
std::string_view barred(Who who, const Scene& scene, Seat seat) {
  if (seat == Seat::spectator) return "A spectator can only watch.";
  if (seat == Seat::umpire) return who == Who::player ? "That is for a player to do." : "";
  if (who == Who::umpire) return "That is a secret from the players, so only an umpire can do it.";
  return who == Who::referee && scene.has_umpire ? "That is for the umpire to do. Ask the umpire." : "";
}

Objection refuse_if(bool closed, Code code, std::string why) {
  if (!closed) return std::nullopt;
  return Refusal{code, std::move(why)};
}

void move_clock(void (*hook)(Table&), Json& state, const Scene& scene, Desk& desk) {
  Table table{Sheet(state), scene, desk};
  if (hook != nullptr) hook(table);
}

}  // namespace

void Call::tell(std::string_view deed) { desk.note(fmt::format("{} {}", scene.names[seat], deed)); }

void Call::tell_privately(std::string_view deed) {
  desk.note(fmt::format("{} {}", scene.names[seat], deed), Audience::secret_of(seat));
}

std::vector<Action> DesignedAid::actions(const Json& state, const Scene& scene, Seat seat) const {
  std::vector<Action> open;
  if (seat == Seat::spectator) return open;
  for (Step& step : design_.steps({Fields(state), scene, seat})) {
    if (step.closed || !barred(step.who, scene, seat).empty()) continue;
    open.push_back(
        {std::move(step.id), std::move(step.label), std::move(step.choices), std::move(step.help)});
  }
  return open;
}

Lines DesignedAid::panel(const Json& state, const Scene& scene, Seat seat) const {
  return design_.panel({Fields(state), scene, seat});
}

Result<Json> DesignedAid::act(Json& state, const Scene& scene, Seat seat, std::string_view action,
                              const Json& choices, Desk& desk) const {
  Lines known;
  for (const Step& step : design_.steps({Fields(state), scene, seat})) {
    known.push_back(step.id);
    if (step.id != action) continue;
    if (const auto why = barred(step.who, scene, seat); !why.empty())
      return Refusal{Code::forbidden, std::string(why)};
    if (step.closed) return *step.closed;
    const auto answers = checked(step.choices, choices);
    if (!answers) return answers.refusal();
    Json result = Json::object();
    Call call{{Sheet(state), scene, desk}, seat, Fields(*answers), Sheet(result)};
    if (auto objection = step.run(call)) return *objection;
    return result;
  }
  return Refusal{Code::bad_request,
                 fmt::format("{} has no action {}. It has {}.", name(), in_quotes(action), listed(known)),
                 "action"};
}

void DesignedAid::open_turn(Json& state, const Scene& scene, Desk& desk) const {
  move_clock(design_.open_turn, state, scene, desk);
}

void DesignedAid::close_turn(Json& state, const Scene& scene, Desk& desk) const {
  move_clock(design_.close_turn, state, scene, desk);
}

Objection too_early_if(bool closed, std::string why) {
  return refuse_if(closed, Code::too_early, std::move(why));
}
Objection too_late_if(bool closed, std::string why) {
  return refuse_if(closed, Code::too_late, std::move(why));
}
Objection either(Objection first, Objection second) { return first ? std::move(first) : std::move(second); }
Refusal bad_choice(std::string field, std::string why) {
  return {Code::bad_choice, std::move(why), std::move(field)};
}

Objection dice_not_ready(const Scene& scene) {
  return too_early_if(scene.turn == 0, "That rolls dice, so it must wait for turn 1.");
}

Objection no_room(Fields state, std::string_view key, std::string_view name, std::size_t most) {
  return refuse_if(state.rows(key).size() >= most && !state.row(key, name).has("name"), Code::limit,
                   fmt::format("This aid holds at most {} {}. Enter one again to change it.", most, key));
}

void append(Lines& lines, const Lines& more) { lines.insert(lines.end(), more.begin(), more.end()); }

std::string faces_of(const Throw& thrown, std::string_view separator) {
  Lines faces;
  for (const int face : thrown.faces) faces.push_back(std::to_string(face));
  return joined(faces, separator);
}

}  // namespace tessera::aids
