#include "server/game/entries.hpp"

#include "server/views/log.hpp"

namespace tessera::game {

void Entry::write(Seat seat, std::string& out) const {
  const std::string start = R"({"n":)" + std::to_string(n[seat]) + ',';
  out.reserve(out.size() + start.size() + json.size());
  out.append(start).append(json, 1);
}

std::vector<Entry> LogEnd::link(std::vector<views::Line> lines) const {
  std::vector<Entry> entries;
  entries.reserve(lines.size());
  std::string_view previous = public_link_;
  for (views::Line& line : lines) {
    const std::string link = chain_link(previous, line.json);
    line.json.pop_back();
    line.json.append(R"(,"link":")").append(link).append(R"("})");
    entries.push_back({line.audience, std::move(line.json)});
    if (line.audience.is_public()) previous = entries.back().link();
  }
  return entries;
}

void LogEnd::append(std::vector<Entry>& entries) {
  for (Entry& entry : entries) {
    for (const Seat seat : all_seats) {
      if (!entry.audience.includes(seat)) continue;
      entry.n[seat] = ++counts_[seat];
      private_links_[seat] = entry.audience.is_public() ? std::string_view() : entry.link();
    }
    if (entry.audience.is_public()) public_link_ = entry.link();
  }
}

}  // namespace tessera::game
