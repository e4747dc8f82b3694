#include "client-cli/show/roll_lines.hpp"

#include <fmt/core.h>

#include "client-cli/show/game_lines.hpp"
#include "protocol/dice_roll.hpp"
#include "protocol/text.hpp"

namespace tessera::cli {
namespace {

std::vector<Throw> throws_in(const JsonRef& entry) {
  std::vector<Throw> throws;
  for (const JsonRef& each : entry["throws"].items()) {
    throws.push_back({each["label"].text(), each["sides"].number()});
    for (const JsonRef& face : each["faces"].items()) throws.back().faces.push_back(face.number());
  }
  return throws;
}

// "2d6 against 1d6 for the charge", "2d6 on reaction", "1 red against 1 green (combat)".
std::string what_was_rolled(const JsonRef& entry, const JsonRef& view) {
  std::string what = as_typed(entry["spec"].text());
  if (entry["against"]) what += " against " + as_typed(entry["against"].text());
  if (entry["table"] && !entry["combat"]) what += " on " + entry["table"].text();
  if (entry["purpose"]) what += " for " + entry["purpose"].text();
  if (!entry["combat"]) return what;
  const std::string side =
      entry["side"] == entry["seat"] ? "" : " for " + seat_name_in(view, entry["side"].text());
  return fmt::format("{} ({}{})", what, entry["combat"].text(), side);
}

}  // namespace

NamedDice named_dice_in(const JsonRef& view) {
  NamedDice dice;
  for (const JsonRef& each : view["dice"].items()) {
    NamedDie die{each["id"].text(), each["label"].text(), each["colour"].text(), each["faces"].texts()};
    for (const auto& [face, value] : each["values"].members()) die.values[face] = value.number();
    for (const auto& [face, symbol] : each["symbols"].members()) die.symbols[face] = symbol.text();
    if (!die.id.empty() && !die.faces.empty()) dice.push_back(std::move(die));
  }
  return dice;
}

std::optional<std::string> roll_sentence(const JsonRef& entry, const JsonRef& view) {
  const std::string kind = entry["kind"].text();
  if (kind != "rolled" && kind != "roll-shown") return std::nullopt;
  const auto roll =
      read_roll(entry["spec"].text(), throws_in(entry), named_dice_in(view), entry["against"].text());
  if (!roll) return std::nullopt;
  const std::string verb = kind == "roll-shown" ? fmt::format("'s secret roll {} was", entry["roll"].text())
                           : entry["secret"].flag() ? " secretly rolls"
                                                    : " rolls";
  return fmt::format("{}{} {}: {}{}", seat_name_in(view, entry["seat"].text()), verb,
                     what_was_rolled(entry, view),
                     entry["combat"] && !entry["table"] ? roll->working_without_margin() : roll->working,
                     entry["outcome"] ? ". " + entry["outcome"].text() : "");
}

}  // namespace tessera::cli
