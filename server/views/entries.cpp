#include "server/views/log.hpp"

namespace tessera::views {

codec::Object& Log::to_all(std::string_view kind, const std::string& text) {
  lines.push_back({Audience::everyone(), {}});
  return lines.back().fields.set("kind", kind).set("text", text).set("at", table.at);
}

codec::Object& Log::in_secret(Seat owner, std::string_view kind, const std::string& text) {
  codec::Object& entry = to_all(kind, text);
  lines.back().audience = Audience::secret_of(owner);
  return entry.set("secret", true).set("owner", owner);
}

codec::Object& with_dice(codec::Object& entry, const std::vector<Throw>& throws) {
  if (throws.empty()) return entry;
  std::vector<int> dice;
  for (const Throw& thrown : throws) dice.insert(dice.end(), thrown.faces.begin(), thrown.faces.end());
  return entry.set("throws", throws).set("dice", dice);
}

std::vector<Line> project(const rules::State& state, const rules::Event& event) {
  Log log{state, state.table, {}};
  std::visit([&](const auto& each) { tell(log, each); }, event);
  return std::move(log.lines);
}

}  // namespace tessera::views
