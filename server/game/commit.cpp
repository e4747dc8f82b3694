// A commit is a line of JSON, and then a line for each of its entries, led by who may see it:
//
//   {"events":[["rolled",{...}], ...],"format":2,"request":{"digest":N,"id":N,"seat":..},"time":MS}
//   all {"at":"turn:1",...,"link":"..."}
//   player1 {...}
//
// Format 1 has the first line alone.
#include "server/game/commit.hpp"

#include <fmt/core.h>

#include "protocol/codec.hpp"
#include "protocol/version.hpp"
#include "server/aids/aid.hpp"
#include "server/views/log.hpp"

namespace tessera::codec {

// What a stored state holds depends on the `aid` beside it.
inline Objection read(const Json& json, aids::AidState& out, Place place) {
  return std::visit([&](auto& own) { return read(json, own, {place.field, false, true}); }, out);
}

inline Objection read(const Json& json, rules::ev::AidChanged& out, Place place) {
  const aids::Aid* aid = aids::find_aid(json.at("aid").get<std::string>());
  if (aid == nullptr) return place.needs("about a known aid");
  out.state = aid->fresh;
  return read_members(json, out, place, Members<rules::ev::AidChanged>{});
}

}  // namespace tessera::codec

namespace tessera::game {
namespace {

constexpr int deepest_commit = 32;
constexpr std::size_t usual_commit_bytes = 1000;
constexpr UnixMillis year_10000 = 253'402'300'800'000;
constexpr std::string_view everyone = "all";

Refusal damaged(std::string_view why) {
  return {Code::forbidden, fmt::format("Its journal is damaged: {}", why)};
}

void write_first_line(codec::Pen& pen, const Facts& facts) {
  pen.put(R"({"events":)");
  const std::size_t start = pen.size();
  for (const rules::Event& event : facts.events) {
    pen.put(",[");
    event.visit([&](const auto& each) {
      codec::write_text(pen, tag_of(&each));
      pen.put(',');
      codec::write(pen, each);
    });
    pen.put(']');
  }
  pen.enclose(start, '[', ']');
  codec::write_member(pen, "format", journal_format);
  if (facts.receipt) codec::write_member(pen, "request", *facts.receipt);
  codec::write_member(pen, "time", facts.time);
  pen.put("}\n");
}

// The message names no value, since any might be a secret.
Objection read_facts(const Json& json, Facts& facts) {
  const int format = json.at("format").get<int>();
  if (format > journal_format) {
    return Refusal{
        Code::forbidden,
        fmt::format("It was saved by a newer Tessera, in journal format {}; this one reads format {}. "
                    "Upgrade the server.",
                    format, journal_format)};
  }
  facts.time = json.at("time").get<UnixMillis>();
  if (facts.time < 0 || facts.time >= year_10000) return damaged("a time is out of range.");
  if (json.contains("request") && codec::read(json.at("request"), facts.receipt, {"request"}))
    return damaged("a commit lacks one of its parts.");
  for (const Json& event : json.at("events")) {
    Objection fault;
    const auto tag = event.at(0).get<std::string>();
    if (!codec::read_tagged(tag, event.at(1), rules::Event::Types{}, facts.events.emplace_back(), {tag},
                            fault) ||
        fault) {
      return damaged("an event cannot be read.");
    }
  }
  return std::nullopt;
}

}  // namespace

Commit make_commit(const rules::State& before, const LogEnd& log, Facts facts) {
  facts.entries = log.link(views::word(before, facts.events, rfc3339(facts.time)));
  std::string bytes = codec::penned(usual_commit_bytes, [&](codec::Pen& pen) {
    write_first_line(pen, facts);
    for (const Entry& entry : *facts.entries) {
      pen.put(entry.audience.is_public() ? everyone : name_of(entry.audience.owner()));
      pen.put(' ');
      pen.put(entry.json);
      pen.put('\n');
    }
  });
  return {std::move(bytes), std::make_shared<const Facts>(std::move(facts))};
}

Result<std::optional<std::vector<Entry>>> stored_entries(std::string_view bytes) {
  std::size_t end = bytes.find('\n');
  if (end == std::string_view::npos) return std::optional<std::vector<Entry>>();
  std::vector<Entry> entries;
  while (bytes.remove_prefix(end + 1), !bytes.empty()) {
    end = bytes.find('\n');
    const std::string_view line = bytes.substr(0, end);
    const std::string_view who = line.substr(0, line.find(' '));
    const auto owner = from_name<Seat>(who);
    if (end == std::string_view::npos || (!owner && who != everyone) ||
        line.size() < who.size() + Entry::least_bytes)
      return damaged("an entry cannot be read.");
    entries.push_back({owner ? Audience::secret_of(*owner) : Audience::everyone(),
                       std::string(line.substr(who.size() + 1))});
  }
  return std::optional(std::move(entries));
}

Result<Commit> read_commit(std::string bytes) {
  const auto json = parse_json(std::string_view(bytes).substr(0, bytes.find('\n')), deepest_commit);
  if (!json) return damaged("a commit is not JSON.");
  Facts facts;
  try {
    if (auto fault = read_facts(*json, facts)) return *fault;
  } catch (const std::exception&) {
    return damaged("a commit lacks one of its parts.");
  }
  auto entries = stored_entries(bytes);
  if (!entries) return entries.refusal();
  if (entries->has_value() == (json->at("format") == 1)) return damaged("a commit lacks one of its parts.");
  facts.entries = std::move(*entries);
  return Commit{std::move(bytes), std::make_shared<const Facts>(std::move(facts))};
}

Result<std::string> rulebook_digest(const Commit& first) {
  const auto& events = first.facts->events;
  const auto* created = events.empty() ? nullptr : events.front().as<rules::ev::Created>();
  if (created == nullptr) return damaged("it does not begin with the game's creation.");
  for (const std::string& aid : created->setup.aids) {
    if (aids::find_aid(aid) == nullptr) {
      return Refusal{Code::forbidden, "It uses a table aid from a newer Tessera. Upgrade the server."};
    }
  }
  return created->setup.rulebook;
}

}  // namespace tessera::game
