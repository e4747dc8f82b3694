// Territory benefits before a game. Each player's army is kept under his seat's name, and is his secret.
#include "server/aids/territory_benefits.hpp"

namespace tessera::aids {
namespace {

constexpr std::size_t most_groups = 60;

Sheet own_army(Call& call) { return call.state.edit(name_of(call.seat)); }

Objection fault_in(std::string field, std::string fault) {
  if (fault.empty()) return std::nullopt;
  return bad_choice(std::move(field), std::move(fault));
}

// Every action on an army answers with the army as it now stands.
Objection answer(Call& call) {
  const Fields army = own_army(call);
  const Lines faults = benefits::faults(call.state, army);
  call.result.set("points", benefits::points(call.state, army)).set("legendary", army.number("legendary"));
  call.result.set("legal", faults.empty()).set("faults", faults).set("groups", Lines{});
  for (const Fields group : army.rows("groups")) {
    Sheet row = call.result.edit_row("groups", group.text("name"));
    row.merge(group).set("bases", benefits::bases(call.state, group));
    if (group.has("territory"))
      row.set("gains", benefits::benefit_of(call.state, group.text("territory")).gives);
  }
  return std::nullopt;
}

Objection territories(Call& call) {
  const Fields army = own_army(call).merge(call.in);
  for (const std::string& territory : benefits::territories) {
    if (auto objection = fault_in(territory, benefits::overdrawn(call.state, army, territory)))
      return objection;
  }
  call.tell_privately("enters an army of " + benefits::army_lines(call.state, army).front());
  return answer(call);
}

Objection group(Call& call) {
  const std::string name = call.in.text("name");
  if (call.in.number("min") > call.in.number("max"))
    return bad_choice("min", "The minimum is above the maximum.");
  if (auto objection = no_room(own_army(call), "groups", name, most_groups)) return objection;
  const Fields group = own_army(call).edit_row("groups", name).merge(call.in);
  const char* field = benefits::bases(call.state, group) > group.number("max") ? "bases" : "type";
  if (auto objection = fault_in(field, benefits::misfit(call.state, group))) return objection;
  call.tell_privately(fmt::format("enters {}: {}, {}.", name, spaced(group.text("type")),
                                  counted(group.number("bases"), "base")));
  return answer(call);
}

Objection remove(Call& call) {
  own_army(call).erase_row("groups", call.in.text("group"));
  call.tell_privately(fmt::format("removes {}.", call.in.text("group")));
  return answer(call);
}

Objection assign(Call& call) {
  const std::string territory = call.in.text("territory");
  const std::string name = call.in.text("group");
  Sheet group = own_army(call).edit_row("groups", name);
  if (group.has("territory")) {
    return bad_choice(
        "group",
        fmt::format("A group takes one benefit, and {} has {}. Take that back first, with \"unassign\".",
                    name, capitalised(group.text("territory"))));
  }
  group.set("territory", territory);
  if (auto objection =
          either(fault_in("territory", benefits::overdrawn(call.state, own_army(call), territory)),
                 fault_in("group", benefits::misfit(call.state, group)))) {
    return objection;
  }
  call.tell_privately(fmt::format("gives {} the {} benefit.", name, capitalised(territory)));
  return answer(call);
}

Objection unassign(Call& call) {
  own_army(call).edit_row("groups", call.in.text("group")).erase("territory");
  call.tell_privately(fmt::format("takes back the benefit of {}.", call.in.text("group")));
  return answer(call);
}

Objection legendary(Call& call) {
  const Fields army = own_army(call).set("legendary", call.in.number("units"));
  if (auto objection = fault_in("units", benefits::overdrawn(call.state, army, "developed")))
    return objection;
  call.tell_privately(fmt::format("takes {}.", counted(call.in.number("units"), "extra Legendary unit")));
  return answer(call);
}

Objection check(Call& call) {
  const Lines faults = benefits::faults(call.state, own_army(call));
  if (!faults.empty()) return bad_choice("groups", joined(faults, " "));
  const std::string army = joined(benefits::army_lines(call.state, own_army(call)), " ");
  if (call.in.flag("show")) {
    call.tell("shows a legal army: " + army);
  } else {
    call.tell_privately("has a legal army: " + army);
  }
  return answer(call);
}

std::string hilly_line(Fields state) {
  return fmt::format("Hilly gives {}.", benefits::described(benefits::benefit_of(state, "hilly")));
}

// Neither ruling looks at an army, which is a secret. One that no longer holds says so in its owner's panel.
Objection hilly(Call& call) {
  const std::string gives = call.in.text("gives");
  if (gives == "points" && !call.in.has("points"))
    return bad_choice("points", "Say how many points Hilly gives.");
  if (gives == "other" && !call.in.has("text")) return bad_choice("text", "Say what Hilly gives a group.");
  call.state.set("hilly", call.in);
  call.tell("rules: " + hilly_line(call.state));
  return std::nullopt;
}

Objection legendary_rules(Call& call) {
  const bool used = !call.state.flag("legendary");
  call.state.set("legendary", used);
  call.tell(fmt::format("rules that the Legendary Units rules are {}in use.", used ? "" : "not "));
  return std::nullopt;
}

// Turn 1 still counts as before the game, since an open game has no other stop after its lobby.
Objection game_has_begun(const Scene& scene) {
  return too_late_if(scene.turn > 1, "Territory benefits are settled before the game, by the end of turn 1.");
}

Steps army_steps(const Look& look) {
  const Fields army = look.state.part(name_of(look.seat));
  std::vector<Choice> holdings{ask::number("points", "Base army size in points", 0, 100000)};
  Lines for_groups;
  for (const std::string& one : benefits::territories) {
    holdings.push_back(ask::preset(ask::number(one, capitalised(one) + " territories", 0, 100), 0));
    if (benefits::is_for_a_group(benefits::benefit_of(look.state, one))) for_groups.push_back(one);
  }
  Lines favoured;
  for (const Fields one : army.rows("groups")) {
    if (one.has("territory")) favoured.push_back(one.text("name"));
  }
  const Choice which = ask::one_named("group", "Battle group", army.names("groups"));
  const auto late = game_has_begun(look.scene);
  const auto no_army =
      too_early_if(!army.has("points"), "Enter your points and territories first, with \"territories\".");
  const auto not_now = either(late, no_army);
  const auto no_group =
      either(not_now, too_early_if(which.values.empty(), "Enter a battle group first, with \"group\"."));
  const bool no_legends = !look.state.flag("legendary") && army.number("legendary") == 0;
  return {
      {.id = "territories",
       .label = "Enter your points and territories",
       .run = territories,
       .closed = late,
       .choices = holdings,
       .help = "Only you and the umpire see your army."},
      {.id = "group",
       .label = "Add or change a battle group",
       .run = group,
       .closed = not_now,
       .choices = {ask::name("name", "Name"), ask::one_of("type", "Troop type", benefits::troop_types),
                   ask::number("bases", "Bases bought", 1, 100),
                   ask::number("min", "Fewest bases allowed", 1, 100),
                   ask::number("max", "Most bases allowed", 1, 100), ask::yes_no("shoots", "It can shoot")},
       .help = "You may buy fewer bases than the minimum, if a benefit will make them up."},
      {.id = "assign",
       .label = "Give a group a benefit",
       .run = assign,
       .closed = no_group,
       .choices = {which, ask::one_of("territory", "Territory", for_groups)}},
      {.id = "unassign",
       .label = "Take back a benefit",
       .run = unassign,
       .closed = either(no_group, too_early_if(favoured.empty(), "None of your groups has a benefit.")),
       .choices = {ask::one_named("group", "Battle group", favoured)}},
      {.id = "remove",
       .label = "Remove a battle group",
       .run = remove,
       .closed = no_group,
       .choices = {which}},
      {.id = "legendary",
       .label = "Take Legendary units for Developed territories",
       .run = legendary,
       .closed = either(
           not_now,
           too_early_if(no_legends,
                        "That needs the Legendary Units rules, switched on with \"legendary-rules\".")),
       .choices = {ask::number("units", "Extra Legendary units, each in place of a base", 0, 100)}},
      {.id = "check",
       .label = "Check your army",
       .run = check,
       .closed = no_army,
       .choices = {ask::yes_no("show", "Show it to everyone")}}};
}

Steps steps(const Look& look) {
  Steps all = army_steps(look);
  for (Step& step : all) step.who = Who::player;
  all.push_back({.id = "hilly",
                 .label = "Say what Hilly gives",
                 .run = hilly,
                 .who = Who::referee,
                 .closed = game_has_begun(look.scene),
                 .choices = {ask::one_of("gives", "It gives",
                                         {"nothing", "points", "base", "quality", "armour", "other"}),
                             ask::yes_no("stacks", "For every territory owned"),
                             ask::some_of("types", "Only for these troop types", benefits::troop_types),
                             ask::optional(ask::number("points", "How many points", 1, 1000)),
                             ask::optional(ask::name("text", "What else a group gains"))}});
  all.push_back({.id = "legendary-rules",
                 .label = look.state.flag("legendary") ? "Stop using the Legendary Units rules"
                                                       : "Use the Legendary Units rules",
                 .run = legendary_rules,
                 .who = Who::referee,
                 .closed = game_has_begun(look.scene)});
  return all;
}

Lines secret_lines(const Look& look, Seat player) {
  const Fields army = look.state.part(name_of(player));
  if (!army.has("points")) {
    return look.seat == player && look.scene.turn <= 1 ? Lines{"Needed: your points and territories."}
                                                       : Lines{};
  }
  Lines lines = benefits::army_lines(look.state, army);
  lines.front() = fmt::format("{}'s army, in secret: {}", look.scene.names[player], lines.front());
  for (const std::string& territory : benefits::territories) {
    if (const int left = benefits::left(look.state, army, territory); left > 0) {
      lines.push_back(fmt::format("{} unused: {}.", counted(left, capitalised(territory) + " benefit"),
                                  benefits::described(benefits::benefit_of(look.state, territory))));
    }
  }
  append(lines, benefits::faults(look.state, army));
  return lines;
}

Lines panel(const Look& look) {
  Lines lines;
  for (const Seat player : players) {
    if (Audience::secret_of(player).includes(look.seat)) append(lines, secret_lines(look, player));
  }
  lines.push_back(look.state.has("hilly") ? hilly_line(look.state)
                                          : "Hilly gives nothing until it is defined.");
  if (look.state.flag("legendary"))
    lines.emplace_back("A Developed territory may give a Legendary unit in place of a base.");
  return lines;
}

}  // namespace

Design territory() {
  return {"territory", "Territory benefits",
          "What a campaign's territories add to an army before a game, checked in private.", steps, panel};
}

}  // namespace tessera::aids
