// Actions for dice, talk, and showing a secret.
#include "server/rules/choices.hpp"
#include "server/rules/figures.hpp"
#include "server/rules/words.hpp"
#include "server/views/actions.hpp"

namespace tessera::views {
namespace {

using rules::select_one;

void offer_dice(Menu& menu) {
  const rules::Table& table = menu.table;
  Choice dice = select_one("dice", "Which dice?", rules::as_values({"d6", "2d6", "3d6", "d10", "d20"}));
  dice.free = true;
  menu.offer({"roll",
              "roll",
              "Roll dice",
              "dice",
              {dice, {"purpose", "What for?"}, {"secret", "In secret", ChoiceType::boolean}}});
  if (!table.at.army || table.army_of(menu.seat) == other(*table.at.army)) return;
  std::vector<std::string> present;
  for (const General& general : table.force(*table.at.army).generals) {
    if (!rules::is_absent(table, *table.at.army, general)) present.push_back(general.name);
  }
  menu.offer({"roll-cp",
              "cp",
              "Roll CP",
              "dice",
              {select_one("general", "For which commander?", rules::as_values(present))}});
}

void offer_talk(Menu& menu) {
  const Choice text{"text", "Message", ChoiceType::text, true};
  menu.offer({"say", "say", "Say something", "talk", {text}});
  if (!menu.table.has_umpire()) return;
  if (is_player(menu.seat)) {
    menu.offer({"say", "whisper", "A word with the umpire", "talk", {text}}).with("to", Seat::umpire);
  } else {
    menu.offer({"say",
                "whisper",
                "A word with one player",
                "talk",
                {player_choice(menu.table, "to", "To whom?"), text}});
  }
}

void offer_showing(Menu& menu) {
  // A select gives text, and these fields are numbers, so the list goes in the help.
  const auto& sealed = menu.state.secrets.plans[menu.seat].sealed;
  const auto items = (sealed ? sealed->plan : Plan{}).items.value_or(std::vector<std::string>{});
  if (!items.empty()) {
    std::vector<std::string> numbered;
    for (const std::string& item : items)
      numbered.push_back(fmt::format("({}) {}", numbered.size() + 1, item));
    menu.offer({"show-item",
                "show item",
                "Show an item of my plan",
                "show",
                {number_choice("item", "Which item?", 1, static_cast<int>(items.size()))},
                joined(numbered, "; "),
                true});
  }
  constexpr std::size_t most_listed = 5;
  std::vector<std::string> recent;
  Choice which = number_choice("roll", "Which roll?", 1, 1);
  const auto& rolls = menu.state.secrets.rolls;
  for (auto each = rolls.rbegin(); each != rolls.rend() && recent.size() < most_listed; ++each) {
    const rules::Roll& roll = each->second;
    if (roll.seat != menu.seat) continue;
    if (recent.empty()) which.preset = *(which.max = roll.number);
    recent.push_back(fmt::format("({}) {}{}", roll.number, to_string(roll.spec),
                                 roll.purpose ? " for " + *roll.purpose : ""));
  }
  if (!recent.empty())
    menu.offer({"show-roll",
                "show roll",
                "Show everyone a secret roll",
                "show",
                {which},
                joined(recent, "; "),
                true});
}

}  // namespace

void offer_table(Menu& menu) {
  const bool playing = !menu.table.ended() && menu.table.at.phase != Phase::lobby;
  if (playing) offer_dice(menu);
  offer_talk(menu);
  if (playing) offer_showing(menu);
}

}  // namespace tessera::views
