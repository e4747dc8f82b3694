#include "protocol/stop.hpp"

#include <algorithm>
#include <charconv>

#include "protocol/limits.hpp"

namespace tessera {
namespace {

std::string_view take_part(std::string_view& text) {
  const std::string_view part = text.substr(0, text.find(':'));
  text.remove_prefix(std::min(text.size(), part.size() + 1));
  return part;
}

}  // namespace

std::string to_string(const Stop& stop) {
  std::string text(name_of(stop.phase));
  if (stop.in_battle()) (text += ':') += std::to_string(stop.turn);
  if (stop.army) (text += ':') += name_of(*stop.army);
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

}  // namespace tessera
