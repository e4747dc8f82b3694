#include "server/rules/stop.hpp"

#include <fmt/core.h>

#include <charconv>

#include "protocol/limits.hpp"

namespace tessera::rules {
namespace {

std::string_view take_part(std::string_view& text) {
  const std::string_view part = text.substr(0, text.find(':'));
  text.remove_prefix(std::min(text.size(), part.size() + 1));
  return part;
}

std::string turn_name(const Stop& stop) {
  const std::string_view whose = !stop.army ? "" : stop.army == Army::roman ? "Roman " : "Enemy ";
  return fmt::format("{}turn {}", whose, stop.turn);
}

struct Wording {
  std::string_view label;
  std::string_view phrase;
};

constexpr Each<Phase, Wording> wordings{{{
    {"Lobby", "the lobby"},
    {"Bidding", "the bidding"},
    {"Armies", "the entry of armies"},
    {"Start of terrain", "the start of terrain"},
    {"Placing terrain", "the placing of terrain"},
    {"Terrain done", "the end of terrain"},
    {"Before deployment", "the stop before deployment"},
    {"Deployment", "deployment"},
    {"Units deployed", "the stop when units are down and generals are not"},
    {"After deployment", "the stop after deployment"},
    {"Start of ", "the start of "},
    {"", ""},
    {"Ended", "the end of the game"},
}}};

}  // namespace

std::string to_string(const Stop& stop) {
  std::string text(name_of(stop.phase));
  if (stop.in_battle()) text += ':' + std::to_string(stop.turn);
  if (stop.army) text += ':' + std::string(name_of(*stop.army));
  return text;
}

std::optional<Stop> parse_stop(std::string_view text) {
  std::string_view rest = text;
  const auto phase = from_name<Phase>(take_part(rest));
  if (!phase) return std::nullopt;
  Stop stop{*phase};
  if (stop.in_battle()) {
    const std::string_view digits = take_part(rest);
    std::from_chars(digits.data(), digits.data() + digits.size(), stop.turn);
    if (stop.turn < 1 || stop.turn > limits::turns) return std::nullopt;
    stop.army = from_name<Army>(rest);
  }
  return to_string(stop) == text ? std::optional(stop) : std::nullopt;
}

bool from_text(std::string_view text, Stop& out) {
  const auto stop = parse_stop(text);
  if (stop) out = *stop;
  return stop.has_value();
}

std::string stop_phrase(const Stop& stop) {
  return std::string(wordings[stop.phase].phrase) + (stop.in_battle() ? turn_name(stop) : "");
}

std::string stop_label(const Stop& stop) {
  std::string label = std::string(wordings[stop.phase].label) + (stop.in_battle() ? turn_name(stop) : "");
  if (label[0] == 't') label[0] = 'T';
  return label;
}

}  // namespace tessera::rules
