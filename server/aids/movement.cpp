// A figure's movement rate, with the working. Figures here are at full scale; half scale halves them.
#include <algorithm>
#include <cmath>

#include "server/aids/kit.hpp"

namespace tessera::aids {
namespace {

constexpr double level = 2;
constexpr double river_rate = 2;
constexpr std::size_t most_vehicles = 30;

struct Working {
  double scale = 1;
  double rate = 0;
  Lines lines;

  void add(double change, std::string_view why) {
    if (change == 0) return;
    rate += change * scale;
    lines.push_back(fmt::format("{} {:+g}", why, change * scale));
  }

  void fix(double to, std::string_view why) {
    rate = to * scale;
    lines.push_back(fmt::format("{}: {:g}", why, rate));
  }
};

void add_figure(Fields in, Working& sum) {
  const bool vehicle = in.text("kind") == "vehicle";
  if (!vehicle && !in.flag("odd_size")) {
    sum.add(-level * in.number("armour"), "armour");
  } else if (in.number("armour") > 0) {
    sum.lines.emplace_back("armour does not slow a vehicle or a very small or large figure");
  }
  sum.add(-level * std::max(in.decimal("encumbrance"), in.flag("heavy") ? 1.0 : 0.0), "encumbrance");
  sum.add(-level * in.number("injury"), "injury");
  if (in.flag("drugs") && vehicle) sum.lines.emplace_back("drugs do not affect a vehicle");
  if (in.flag("drugs") && !vehicle) sum.add(level, "drugs");
}

Objection add_going(const Call& call, const std::string& going, Working& sum) {
  if (going == "good") return std::nullopt;
  const std::string kind = call.in.text("kind");
  if (kind != "vehicle") {
    sum.add(-(kind == "cavalry" ? 6 : 2) * (going == "difficult" ? 2 : 1), going + " going");
    return std::nullopt;
  }
  const Lines known = call.state.names("vehicles");
  if (known.empty()) {
    return too_early_if(true,
                        "The rules leave open how much rough and difficult going slow a vehicle. "
                        "Enter that first, with \"vehicle\".");
  }
  if (known.size() > 1 && !call.in.has("vehicle")) {
    return bad_choice("vehicle", fmt::format("Say which vehicle: {}.", listed(known, "or")));
  }
  const std::string name = call.in.has("vehicle") ? call.in.text("vehicle") : known.front();
  sum.add(-call.state.row("vehicles", name).decimal(going), going + " going");
  return std::nullopt;
}

Objection add_ground(const Call& call, Working& sum) {
  const Fields in = call.in;
  const std::string kind = in.text("kind");
  std::string going = in.text("going");
  if (kind == "vehicle" && in.flag("tracked") && in.flag("wire")) {
    going = "good";
    sum.lines.emplace_back("tracks ignore the wire or vegetation");
  }
  const bool fits = kind == "infantry" || (kind == "vehicle" && in.flag("odd_size"));
  if (in.flag("small_building") && !fits) {
    sum.fix(0, "cannot enter a small building");
  } else if (going == "impassable") {
    sum.fix(std::min(call.state.decimal("impassable"), sum.rate / sum.scale), "impassable");
  } else if (in.flag("river")) {
    sum.fix(river_rate, "first across a river, in place of all reductions");
  } else {
    if (auto objection = add_going(call, going, sum)) return objection;
    if (in.flag("uphill")) sum.add(-level, "uphill");
  }
  return std::nullopt;
}

Objection rate(Call& call) {
  const double base = call.in.decimal("base");
  Working sum{call.in.text("scale") == "half" ? 0.5 : 1, base, {fmt::format("base {:g}", base)}};
  if (base > 0) add_figure(call.in, sum);
  // A figure that its own load or wounds have stopped cannot move at all, even into a river.
  if (sum.rate > 0) {
    if (auto objection = add_ground(call, sum)) return objection;
  }
  const double rate = std::max(0.0, std::round(sum.rate * 1000) / 1000);
  call.result.set("rate", rate).set("working", sum.lines);
  call.tell(fmt::format("works out a move for {}{}: {} ({}).", call.in.text("kind") == "vehicle" ? "a " : "",
                        call.in.text("kind"), rate > 0 ? fmt::format("rate {:g}", rate) : "it cannot move",
                        joined(sum.lines, "; ")));
  return std::nullopt;
}

std::string vehicle_line(Fields vehicle) {
  return fmt::format("{} loses {:g} in rough going and {:g} in difficult going, at full scale.",
                     vehicle.text("name"), vehicle.decimal("rough"), vehicle.decimal("difficult"));
}

Objection vehicle(Call& call) {
  const std::string name = call.in.text("name");
  if (auto objection = no_room(call.state, "vehicles", name, most_vehicles)) return objection;
  call.state.edit_row("vehicles", name).merge(call.in);
  call.tell("enters a vehicle: " + vehicle_line(call.in));
  return std::nullopt;
}

Objection impassable(Call& call) {
  call.state.set("impassable", call.in.decimal("rate"));
  call.tell(
      fmt::format("sets the rate in impassable terrain to {:g}, at full scale.", call.in.decimal("rate")));
  return std::nullopt;
}

std::vector<Choice> figure_questions(const Lines& vehicles) {
  std::vector<Choice> questions{
      ask::decimal("base", "Base rate", 0, 1000),
      ask::one_of("kind", "Kind of figure", {"infantry", "cavalry", "vehicle"}),
      ask::preset(ask::one_of("going", "Going", {"good", "rough", "difficult", "impassable"}), "good"),
      ask::preset(ask::number("armour", "Levels of armour", 0, 100), 0),
      ask::preset(ask::decimal("encumbrance", "Levels of encumbrance (fractions count)", 0, 100), 0),
      ask::preset(ask::number("injury", "Levels of injury", 0, 100), 0),
      ask::yes_no("uphill", "Uphill"),
      ask::yes_no("drugs", "Drugged"),
      ask::yes_no("river", "First of a column crossing a river"),
      ask::preset(ask::one_of("scale", "Scale", {"full", "half"}), "full"),
      ask::yes_no("heavy", "Heavy (always encumbered)"),
      ask::yes_no("odd_size", "Very small or very large"),
      ask::yes_no("small_building", "Entering a small building"),
      ask::yes_no("tracked", "Tracked AFV"),
      ask::yes_no("wire", "The going is barbed wire, or vegetation that tracks crush")};
  if (!vehicles.empty())
    questions.push_back(ask::optional(ask::one_named("vehicle", "Which vehicle", vehicles)));
  return questions;
}

Steps steps(const Look& look) {
  return {{.id = "rate",
           .label = "Work out a move",
           .run = rate,
           .choices = figure_questions(look.state.names("vehicles")),
           .help = "Shows everyone a figure's rate and the working."},
          {.id = "vehicle",
           .label = "Enter how terrain slows a vehicle",
           .run = vehicle,
           .who = Who::referee,
           .choices = {ask::preset(ask::name("name", "Type of vehicle"), "Any vehicle"),
                       ask::decimal("rough", "Reduction in rough going, at full scale", 0, 1000),
                       ask::decimal("difficult", "Reduction in difficult going, at full scale", 0, 1000)}},
          {.id = "impassable",
           .label = "Allow slow movement in impassable terrain",
           .run = impassable,
           .who = Who::referee,
           .choices = {ask::decimal("rate", "The scenario's rate, at full scale", 0, 1000)}}};
}

Lines panel(const Look& look) {
  Lines lines;
  for (const Fields vehicle : look.state.rows("vehicles")) lines.push_back(vehicle_line(vehicle));
  if (lines.empty())
    lines.emplace_back("Needed for vehicles only: how much rough and difficult going slow them.");
  if (const double slow = look.state.decimal("impassable"); slow > 0) {
    lines.push_back(fmt::format("The rate in impassable terrain is {:g}, at full scale.", slow));
  }
  return lines;
}

}  // namespace

Design movement() {
  return {"movement", "Movement", "A figure's rate after armour, load, injury and terrain, with the working.",
          steps, panel};
}

}  // namespace tessera::aids
