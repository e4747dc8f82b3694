// Heavy rain that delays movement, rolled for as each turn starts. The d10 is numbered 0 to 9, so a 10 reads
// as 0.
#include "server/aids/kit.hpp"

namespace tessera::aids {
namespace {

std::string shown(int face) { return face == 10 ? "0 (a 10)" : std::to_string(face); }

std::string rain_line(Fields state) {
  return state.has("length") ? fmt::format("Heavy rain delays movement by {}.", state.text("length"))
                             : "Heavy rain delays movement, for a time that is still to be entered.";
}

void open_turn(Table& table) {
  const int first = table.die(10);
  std::string dice = "The weather d10 shows " + shown(first);
  bool rain = false;
  if (first == 10) {
    const int second = table.die(10);
    dice += ", and then " + shown(second);
    rain = second % 10 <= 1;
  }
  table.state.set("rain", rain);
  table.desk.note(fmt::format("{}. {}", dice, rain ? rain_line(table.state) : "No heavy rain."));
}

Objection delay(Call& call) {
  call.state.merge(call.in);
  call.tell(fmt::format("sets the delay for heavy rain: {}.", call.in.text("length")));
  return std::nullopt;
}

Steps steps(const Look& /*look*/) {
  return {{.id = "delay",
           .label = "Enter how long heavy rain delays movement",
           .run = delay,
           .who = Who::referee,
           .choices = {ask::name("length", "The delay, such as \"one turn\"")}}};
}

Lines panel(const Look& look) {
  const Fields state = look.state;
  if (state.flag("rain")) return {rain_line(state)};
  return {state.has("rain") ? "No heavy rain this turn." : "The weather d10 is rolled as each turn starts.",
          state.has("length") ? fmt::format("Heavy rain would delay movement by {}.", state.text("length"))
                              : "Needed: how long heavy rain delays movement."};
}

}  // namespace

Design rain_delay() {
  return {"rain-delay", "Rain delay", "A d10 each turn for heavy rain that delays movement.",
          steps,        panel,        open_turn};
}

}  // namespace tessera::aids
