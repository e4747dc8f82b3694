// A commit is one line of JSON:
//
//   {"format":1,"time":MS,"request":{"seat":..,"id":N,"digest":N},"events":[["rolled",{...}], ...]}
#include "server/game/facts.hpp"

#include <fmt/core.h>

#include "protocol/codec.hpp"
#include "protocol/version.hpp"
#include "server/aids/aid.hpp"

namespace tessera::game {
namespace {

constexpr int deepest_commit = 32;
constexpr UnixMillis year_10000 = 253'402'300'800'000;

Refusal damaged(std::string_view why) {
  return {Code::forbidden, fmt::format("Its journal is damaged: {}", why)};
}

void append_event(std::string& out, const rules::Event& event) {
  std::visit(
      [&](const auto& each) {
        out += '[';
        codec::append_text(out, tag_of(&each));
        out += ',';
        codec::append(out, each);
        out += ']';
      },
      event);
}

Receipt read_receipt(const Json& json) {
  Receipt receipt{from_name<Seat>(json.at("seat").get<std::string>()).value(),
                  static_cast<std::uint64_t>(json.at("id").get<std::int64_t>()),
                  static_cast<std::uint64_t>(json.at("digest").get<std::int64_t>())};
  if (json.contains("answer")) receipt.answer = RawJson{json.at("answer").dump()};
  receipt.invite = json.value("invite", false);
  return receipt;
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
  if (json.contains("request")) facts.receipt = read_receipt(json.at("request"));
  for (const Json& event : json.at("events")) {
    Objection fault;
    const auto tag = event.at(0).get<std::string>();
    if (!codec::read_tagged(tag, event.at(1), facts.events.emplace_back(), {tag}, fault) || fault) {
      return damaged("an event cannot be read.");
    }
  }
  return std::nullopt;
}

}  // namespace

Commit make_commit(Facts facts) {
  codec::Object line;
  line.set("format", journal_format).set("time", facts.time);
  if (const auto& receipt = facts.receipt) {
    codec::Object request;
    request.set("seat", receipt->seat)
        .set("id", receipt->id)
        .set("digest", receipt->digest)
        .add("answer", receipt->answer);
    if (receipt->invite) request.set("invite", true);
    line.set("request", request);
  }
  RawJson events{"["};
  events.text.reserve(256);
  for (const rules::Event& event : facts.events) {
    if (events.text.size() > 1) events.text += ',';
    append_event(events.text, event);
  }
  events.text += ']';
  return {line.set("events", events).text(), std::make_shared<const Facts>(std::move(facts))};
}

Result<Commit> read_commit(std::string bytes) {
  const auto json = parse_json(bytes, deepest_commit);
  if (!json) return damaged("a commit is not JSON.");
  Facts facts;
  try {
    if (auto fault = read_facts(*json, facts)) return *fault;
  } catch (const std::exception&) {
    return damaged("a commit lacks one of its parts.");
  }
  return Commit{std::move(bytes), std::make_shared<const Facts>(std::move(facts))};
}

Result<std::string> rulebook_digest(const Commit& first) {
  const auto& events = first.facts->events;
  const auto* created = events.empty() ? nullptr : std::get_if<rules::ev::Created>(&events.front());
  if (created == nullptr) return damaged("it does not begin with the game's creation.");
  for (const std::string& aid : created->setup.aids) {
    if (aids::find_aid(aid) == nullptr) {
      return Refusal{Code::forbidden, "It uses a table aid from a newer Tessera. Upgrade the server."};
    }
  }
  return created->setup.rulebook;
}

}  // namespace tessera::game
