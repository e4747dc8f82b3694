// The wind for sailing ships: rolled as turn 1 starts, and changing at most once.
#include <array>

#include "server/aids/kit.hpp"

namespace tessera::aids {
namespace {

// State holds a strength by its place here, so the order is part of the journal's format.
constexpr std::array strengths{"less than light", "light", "fresh", "strong", "more than strong"};
enum Strength { light = 1, fresh, strong };
constexpr std::array quarters{"north", "east", "south", "west"};

std::string wind_line(Fields state) {
  const int points = state.number("points");
  const int strength = state.number("strength");
  return fmt::format("The wind is {}, from {} {}.{}", strengths.at(static_cast<std::size_t>(strength)),
                     points == 0  ? "the"
                     : points > 0 ? "one point clockwise of"
                                  : "one point anticlockwise of",
                     state.text("from"), strength > strong ? " No fighting is possible." : "");
}

void open_turn(Table& table) {
  if (table.state.has("from")) return;
  const int face = table.die(6);
  const int quarter = face <= 4 ? face : table.die(4);
  table.state.set("strength", face <= 4   ? fresh
                              : face == 5 ? light
                                          : strong)
      .set("from", quarters.at(static_cast<std::size_t>(quarter - 1)));
  table.desk.note(fmt::format("The wind d6 shows {}{}. {}", face,
                              face <= 4 ? "" : fmt::format(", and a d4 for its direction {}", quarter),
                              wind_line(table.state)));
}

void close_turn(Table& table) {
  if (!table.state.flag("firing") || table.state.flag("changed")) return;
  const Throw thrown = table.desk.roll(2, 6);
  const std::string dice = fmt::format("2d6 for the wind: {} = {}", faces_of(thrown), thrown.total());
  if (thrown.total() < 11) {
    table.desk.note(dice + ". It holds.");
    return;
  }
  const int face = table.die(6);
  if (face == 4 || face == 5) {
    table.state.set("points", face == 4 ? 1 : -1);
  } else {
    table.state.set("strength", table.state.number("strength") + (face == 6 ? 1 : -1));
  }
  table.state.set("changed", true);
  const char* change = face <= 3 ? "drops" : face == 4 ? "veers" : face == 5 ? "backs" : "rises";
  table.desk.note(fmt::format("{}, and then a {}: it {}. {}", dice, face, change, wind_line(table.state)));
}

Objection firing(Call& call) {
  call.state.set("firing", true);
  call.tell("reports that firing has started. The wind may now change as a turn ends.");
  return std::nullopt;
}

Steps steps(const Look& look) {
  return {{.id = "firing",
           .label = "Firing has started: let the wind change",
           .run = firing,
           .closed = either(too_late_if(look.state.flag("firing"), "Firing has already started."),
                            too_early_if(look.scene.turn == 0, "Firing cannot start before turn 1.")),
           .help = "An optional rule: from now on 2d6 are rolled as each turn ends, until the wind has "
                   "changed once."}};
}

Lines panel(const Look& look) {
  if (!look.state.has("from")) return {"The wind is rolled as turn 1 starts."};
  return {wind_line(look.state), look.state.flag("changed") ? "It has changed, and will not change again."
                                 : look.state.flag("firing")
                                     ? "It changes on 11 or 12, rolled as each turn ends."
                                     : "It holds until someone reports that firing has started."};
}

}  // namespace

Design sailing_wind() {
  return {"sailing-wind", "Sailing wind", "The starting wind for sailing ships, and its one change a game.",
          steps,          panel,          open_turn,
          close_turn};
}

}  // namespace tessera::aids
