// The part of a view that the aids describe for themselves.
#include <nlohmann/json.hpp>

#include "server/rules/words.hpp"
#include "server/views/view.hpp"

namespace tessera::views {

aids::Scene scene_of(const rules::Table& table) {
  aids::Scene scene{table.furthest_turn, table.has_umpire(), {}};
  for (const Seat seat : all_seats) scene.names[seat] = rules::seat_name(table, seat);
  return scene;
}

Json aid_state(const rules::State& state, std::string_view aid) {
  const auto stored = state.secrets.aids.find(std::string(aid));
  return stored == state.secrets.aids.end() ? Json::object() : Json::parse(stored->second.text);
}

void show_aids(codec::Object& view, std::vector<Action>& actions, const rules::State& state, Seat seat) {
  std::vector<codec::Object> panels;
  for (const std::string& id : state.table.setup.aids) {
    const aids::Aid& aid = *aids::find_aid(id);
    const aids::Scene scene = scene_of(state.table);
    const Json kept = aid_state(state, id);
    panels.emplace_back().set("id", id).set("name", aid.name()).set("lines", aid.panel(kept, scene, seat));
    if (seat == Seat::spectator || state.table.ended()) continue;
    for (aids::Action& each : aid.actions(kept, scene, seat)) {
      actions.push_back(
          {"aid", id + ' ' + each.id, each.label, "aid", {}, each.help, false, std::move(each.choices)});
      actions.back().with("aid", id).with("action", each.id);
    }
  }
  view.set("aids", panels);
}

}  // namespace tessera::views
