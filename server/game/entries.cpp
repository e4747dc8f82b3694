#include "server/game/entries.hpp"

#include "server/views/log.hpp"

namespace tessera::game {

void Entry::write(Seat seat, std::string& out) const {
  codec::Pen pen(out);
  const std::size_t start = pen.size();
  codec::write_member(pen, "n", n[seat]);
  pen.put(',');
  pen.put(std::string_view(json).substr(1, json.size() - 2));
  pen.enclose(start, '{', '}');
}

std::vector<Entry> LogEnd::link(std::vector<views::Line> lines) const {
  std::vector<Entry> entries;
  entries.reserve(lines.size());
  std::string_view previous = public_link_;
  for (views::Line& line : lines) {
    const std::string link = chain_link(previous, line.json);
    line.json.pop_back();
    {
      codec::Pen pen(line.json);
      codec::write_member(pen, "link", link);
      pen.put('}');
    }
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
