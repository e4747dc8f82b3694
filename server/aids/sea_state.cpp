// Gunnery modifiers for sea and haze, and the smoke of a stack hit.
#include "server/aids/kit.hpp"

namespace tessera::aids {
namespace {

constexpr int haze = -2;
constexpr std::size_t most_guns = 200;

int sea_modifier(Fields state) {
  return state.text("sea") == "calm" ? 3 : state.text("sea") == "high" ? -3 : 0;
}

// Smoke is the haze penalty, so a gun in both takes it once.
int modifier(Fields state, bool in_smoke) {
  return sea_modifier(state) + (state.flag("haze") || in_smoke ? haze : 0);
}

std::string working(Fields state, bool in_smoke) {
  return fmt::format("{} ({} seas {}{})", with_sign(modifier(state, in_smoke)), state.text("sea"),
                     with_sign(sea_modifier(state)),
                     state.flag("haze") ? ", haze -2"
                     : in_smoke         ? ", smoke -2"
                                        : "");
}

Objection set(Call& call) {
  call.state.merge(call.in);
  call.result.set("modifier", modifier(call.state, false));
  call.tell(fmt::format("sets the sea: guns fire at {}.", working(call.state, false)));
  return std::nullopt;
}

Objection stack_hit(Call& call) {
  for (const std::string& gun : call.in.texts("guns")) {
    const std::string name = fmt::format("{} {}", call.in.text("ship"), gun);
    if (auto objection = no_room(call.state, "guns", name, most_guns)) return objection;
    call.state.edit_row("guns", name);
  }
  call.tell(fmt::format("marks a stack hit on {}. For the rest of the game the haze penalty is on: {}.",
                        call.in.text("ship"), listed(call.in.texts("guns"))));
  return std::nullopt;
}

Objection unmark(Call& call) {
  call.state.erase_row("guns", call.in.text("gun"));
  call.tell(fmt::format("corrects a mistake: {} is not downwind of a stack hit.", call.in.text("gun")));
  return std::nullopt;
}

Objection fire(Call& call) {
  const bool in_smoke = call.in.has("gun");
  call.result.set("modifier", modifier(call.state, in_smoke));
  call.tell(fmt::format("checks {}: {}.", in_smoke ? call.in.text("gun") : "a gun clear of smoke",
                        working(call.state, in_smoke)));
  return std::nullopt;
}

Steps steps(const Look& look) {
  const Lines guns = look.state.names("guns");
  const Choice gun = ask::one_named("gun", "Gun downwind of a stack hit", guns);
  return {{.id = "set",
           .label = "Set the sea and haze",
           .run = set,
           .who = Who::referee,
           .choices = {ask::one_of("sea", "Sea", {"calm", "moderate", "high"}), ask::yes_no("haze", "Haze")}},
          {.id = "stack-hit",
           .label = "Mark a stack hit",
           .run = stack_hit,
           .choices = {ask::name("ship", "Ship"), ask::names("guns", "Its guns downwind of the stack", 30)}},
          {.id = "fire",
           .label = "Check a gun's modifier",
           .run = fire,
           .closed = too_early_if(!look.state.has("sea"),
                                  "The state of the sea is needed first. Enter it with \"set\"."),
           .choices = guns.empty() ? std::vector<Choice>{} : std::vector{ask::optional(gun)}},
          {.id = "unmark",
           .label = "Unmark a gun entered by mistake",
           .run = unmark,
           .who = Who::referee,
           .closed = too_early_if(guns.empty(), "No gun is marked as downwind of a stack hit."),
           .choices = {gun}}};
}

Lines panel(const Look& look) {
  Lines lines{look.state.has("sea") ? fmt::format("Guns fire at {}.", working(look.state, false))
                                    : "Needed: the state of the sea, and whether there is haze."};
  if (const Lines guns = look.state.names("guns"); !guns.empty()) {
    lines.push_back(
        fmt::format("In smoke, with the haze penalty of -2 for the rest of the game: {}.", listed(guns)));
  }
  return lines;
}

}  // namespace

Design sea_state() {
  return {"sea-state", "Sea state",
          "Gunnery modifiers for calm or high seas, haze, and smoke from a stack hit.", steps, panel};
}

}  // namespace tessera::aids
