// Naval weather in six-hour periods, from a schedule that only the umpire sees.
// "schedule" and "used" are secret. Nothing that a player gets may depend on them before a period comes.
#include <algorithm>

#include "server/aids/kit.hpp"

namespace tessera::aids {
namespace {

constexpr double knots = 3;
constexpr int nearest_roll = 1000;
constexpr int farthest_roll = 2000;

std::string described(Fields period) {
  return fmt::format("weather {}, barometer {}", period.number("weather"), period.text("barometer"));
}

// Whether the weather has reached "dirty" or "very_bad".
bool reaches(Fields state, std::string_view mark) {
  return state.has("now") && state.has(mark) && state.part("now").number("weather") >= state.number(mark);
}

std::string now_line(Fields state) {
  return fmt::format("Six-hour period {}: {}{}.", state.number("period"), described(state.part("now")),
                     reaches(state, "very_bad") ? " (very bad)"
                     : reaches(state, "dirty")  ? " (dirty)"
                                                : "");
}

std::vector<Fields> to_come(Fields state) {
  auto periods = state.rows("schedule");
  periods.erase(periods.begin(), periods.begin() + state.number("used"));
  return periods;
}

std::string schedule_line(Fields state) {
  Lines periods;
  for (const Fields period : to_come(state)) periods.push_back(described(period));
  return periods.empty() ? "nothing" : joined(periods, "; ");
}

void begin_period(Table& table, Fields period) {
  table.state.set("now", period).set("period", table.state.number("period") + 1);
  table.state.set("since", std::max(1, table.scene.turn)).erase("eyes_shut");
  table.desk.note(now_line(table.state));
}

void next_scheduled(Table& table) {
  begin_period(table, to_come(table.state).front());
  table.state.set("used", table.state.number("used") + 1);
}

void open_turn(Table& table) {
  const Fields state = table.state;
  const bool due = !state.has("now") ||
                   (state.has("turns") && table.scene.turn >= state.number("since") + state.number("turns"));
  if (due && !to_come(state).empty()) next_scheduled(table);
}

Objection schedule(Call& call) {
  call.state.set("schedule", call.in.part("periods")).set("used", 0);
  call.tell_privately(fmt::format("prepares the weather: {}.", schedule_line(call.state)));
  return std::nullopt;
}

Objection next_period(Call& call) {
  if (call.in.has("weather")) {
    begin_period(call, call.in);
  } else {
    next_scheduled(call);
  }
  call.result.merge(call.state.part("now")).set("period", call.state.number("period"));
  return std::nullopt;
}

std::string scale_line(Fields state) {
  std::string line = fmt::format("On the scale of 0 to 9, weather is dirty from {} and very bad from {}.",
                                 state.number("dirty"), state.number("very_bad"));
  if (state.has("turns")) line += fmt::format(" A period lasts {}.", counted(state.number("turns"), "turn"));
  if (state.has("yards")) line += fmt::format(" Rolling adds {} yards.", state.number("yards"));
  return line;
}

Objection scale(Call& call) {
  if (call.in.number("very_bad") < call.in.number("dirty")) {
    return bad_choice("very_bad", "Very bad weather cannot start lower on the scale than dirty weather.");
  }
  call.state.erase("turns").erase("yards").merge(call.in);
  if (!reaches(call.state, "very_bad")) call.state.erase("eyes_shut");
  call.tell("sets the scale. " + scale_line(call.state));
  return std::nullopt;
}

Objection eyes_shut(Call& call) {
  const bool shut = !call.state.flag("eyes_shut");
  call.state.set("eyes_shut", shut);
  call.tell(shut ? "directs the players to strike at the targets with their eyes shut for this period."
                 : "lets the players open their eyes.");
  return std::nullopt;
}

void add_gunnery(Call& call, Lines& findings) {
  if (call.in.flag("head_sea") && !(call.state.has("dirty") && call.state.has("now"))) {
    findings.emplace_back(
        "whether main-deck guns can fire needs the period's weather and what counts as dirty");
  } else {
    const bool swamped = call.in.flag("head_sea") && reaches(call.state, "dirty");
    call.result.set("main_deck_guns", !swamped);
    if (swamped) findings.emplace_back("main-deck guns may not fire into the head sea");
  }
  if (!call.in.flag("rolling")) return;
  const bool fixed = call.state.has("yards");
  const int least = fixed ? call.state.number("yards") : nearest_roll;
  const int most = fixed ? least : farthest_roll;
  call.result.edit("farther").set("least", least).set("most", most);
  findings.push_back(fmt::format("rolling, it uses the target for {}{} yards farther", least,
                                 fixed ? "" : fmt::format(" to {}", most)));
}

Objection ship(Call& call) {
  double speed = call.in.decimal("speed");
  std::string working = fmt::format("{:g}", speed);
  const auto add = [&](double change, std::string_view why) {
    speed += change;
    working += fmt::format(", {} {:+g}", why, change);
  };
  if (call.in.flag("low_freeboard") && call.in.flag("head_sea")) add(-std::min(knots, speed), "head sea");
  if (call.in.text("tide") != "none") add(call.in.text("tide") == "with" ? knots : -knots, "tide");
  Lines findings{
      fmt::format("{:g} knots ({}){}", speed, working, speed < 0 ? ", so it is carried astern" : "")};
  add_gunnery(call, findings);
  call.result.set("speed", speed).set("eyes_shut", call.state.flag("eyes_shut"));
  call.tell(fmt::format("checks a ship: {}.", joined(findings, "; ")));
  return std::nullopt;
}

Steps steps(const Look& look) {
  const std::vector<Choice> period{ask::number("weather", "Weather, from 0 (best) to 9", 0, 9),
                                   ask::one_of("barometer", "Barometer", {"rising", "steady", "falling"})};
  return {
      {.id = "schedule",
       .label = "Prepare the weather in secret",
       .run = schedule,
       .who = Who::umpire,
       .choices = {ask::rows("periods", "The six-hour periods to come", 120, period)},
       .help = "Replaces the periods still to come. The players learn each one only as it begins."},
      {.id = "next-period",
       .label = "Begin the next prepared period",
       .run = next_period,
       .who = Who::umpire,
       .closed =
           too_early_if(to_come(look.state).empty(), "No period is prepared. Enter some with \"schedule\".")},
      {.id = "announce",
       .label = "Begin a period that was not prepared",
       .run = next_period,
       .who = Who::referee,
       .choices = period},
      {.id = "scale",
       .label = "Say what counts as dirty weather",
       .run = scale,
       .who = Who::referee,
       .choices = {ask::number("dirty", "Dirty from", 0, 9), ask::number("very_bad", "Very bad from", 0, 9),
                   ask::optional(ask::number(
                       "turns", "Turns in six hours, to let the clock bring each period", 1, 1000)),
                   ask::optional(
                       ask::number("yards", "Yards that rolling adds", nearest_roll, farthest_roll))}},
      {.id = "eyes-shut",
       .label = look.state.flag("eyes_shut") ? "Let the players open their eyes"
                                             : "Have the players shoot with eyes shut",
       .run = eyes_shut,
       .who = Who::referee,
       .closed = too_early_if(!reaches(look.state, "very_bad"),
                              "That is only for very bad weather, as set with \"scale\".")},
      {.id = "ship",
       .label = "Check a ship's speed and guns",
       .run = ship,
       .choices = {ask::decimal("speed", "Speed in knots", 0, 100), ask::yes_no("head_sea", "In a head sea"),
                   ask::yes_no("low_freeboard", "Low freeboard"),
                   ask::preset(ask::one_of("tide", "Tide", {"none", "with", "against"}), "none"),
                   ask::yes_no("rolling", "Rolling")}}};
}

Lines panel(const Look& look) {
  const Fields state = look.state;
  Lines lines{state.has("now") ? now_line(state) : "No period has begun."};
  if (reaches(state, "dirty")) lines.emplace_back("Main-deck guns cannot fire towards a head sea.");
  if (state.flag("eyes_shut")) lines.emplace_back("Players strike at the targets with their eyes shut.");
  lines.emplace_back("A low-freeboard ship loses 3 knots in a head sea. A tide adds or takes 3.");
  if (!state.has("yards"))
    lines.emplace_back("A rolling ship uses the target for 1000 to 2000 yards farther.");
  lines.push_back(state.has("dirty") ? scale_line(state)
                                     : "Needed: what counts as dirty and as very bad weather.");
  if (look.seat == Seat::umpire)
    lines.push_back(fmt::format("Secret, still to come: {}.", schedule_line(state)));
  return lines;
}

}  // namespace

Design naval_umpire() {
  return {"naval-umpire",
          "Naval weather",
          "The umpire's secret weather in six-hour periods, with head seas and tides.",
          steps,
          panel,
          open_turn};
}

}  // namespace tessera::aids
