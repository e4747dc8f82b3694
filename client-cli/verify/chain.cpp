// The hash chain, and the facts that the other passes start from.
#include <fmt/core.h>

#include <algorithm>

#include "client-cli/verify/checks.hpp"
#include "protocol/seat.hpp"
#include "protocol/text.hpp"

namespace tessera::verify {
namespace {

// The entry at `index` should have been number `index + 1`.
[[noreturn]] void out_of_place(const std::vector<Node>& entries, std::size_t index, int entry_count) {
  const int wanted = static_cast<int>(index) + 1;
  const int found = entries[index]["n"].number();
  const bool elsewhere = std::any_of(entries.begin() + wanted, entries.end(), [&](const Node& entry) {
    return entry.has("n") && entry["n"].number() == wanted;
  });
  if (std::ssize(entries) > entry_count) {
    throw Flaw{fmt::format("An entry has been added where entry {} should be.", wanted), index + 1};
  }
  if (elsewhere) throw Flaw{fmt::format("Entry {} has been moved: entry {} is in its place.", wanted, found)};
  if (std::ssize(entries) == entry_count) entries[index].fail("has been changed: it has the wrong number");
  throw Flaw{fmt::format("Entry {} has been dropped: entry {} is in its place.", wanted, found)};
}

// Gives the fingerprint.
std::string follow_links(const std::vector<Node>& entries, int entry_count) {
  std::string previous;
  std::string ending;
  for (std::size_t i = 0; i < entries.size(); ++i) {
    const Node& entry = entries[i];
    if (entry["n"].number() != static_cast<int>(i) + 1) out_of_place(entries, i, entry_count);
    const std::string& link = entry["link"].text();
    entry.require(link == chain_link(previous, entry.canonical()),
                  "has been changed, or does not follow the entry before it");
    if (!entry.is_public()) continue;
    previous = link;
    if (entry.kind() == "ended" && ending.empty()) ending = link;
  }
  if (std::ssize(entries) < entry_count) {
    throw Flaw{fmt::format("Entry {} has been dropped: the record should have {} entries, and stops at {}.",
                           entries.size() + 1, entry_count, entries.size())};
  }
  return ending.empty() ? previous : ending;
}

// Were one of these private, two seats could be told different things under one fingerprint.
bool must_be_public(const Node& entry) {
  constexpr std::array may_be_private{"units",  "chit",   "plan", "sealed", "unsealed",
                                      "lapsed", "rolled", "said", "aid"};
  return std::find(may_be_private.begin(), may_be_private.end(), entry.kind()) == may_be_private.end();
}

void note_entropy(const Node& entry, Log& log) {
  const std::string& seat = entry["seat"].text();
  entry.require(seat == "player1" || seat == "player2", "takes entropy from someone who does not play");
  std::string& entropy = log.entropy[seat == "player1" ? 0 : 1];
  entry.require(entropy.empty(), "gives a player's entropy a second time");
  entropy = entry["entropy"].hash();
}

void note_facts(const Node& entry, Log& log) {
  const std::string& kind = entry.kind();
  if (kind == "joined") log.names[entry["seat"].text()] = tidy(entry["name"].text());
  if (kind == "ready" && entry.has("entropy")) note_entropy(entry, log);
  if (kind == "seed-opened") {
    log.seed = entry["seed"].hash();
    entry.require(commitment("dice", log.seed) == log.created()["commitments"]["dice"].text(),
                  "opens a dice seed that is not the one committed to");
  }
  if (kind == "ended") {
    entry.require(!log.ended, "ends the game a second time");
    entry.require(!log.seed.empty(), "ends the game without opening the dice seed");
    log.ended = true;
  }
  if (entry.has("throws") || kind == "drawn") {
    entry.require(!log.entropy[0].empty() && !log.entropy[1].empty(),
                  "uses chance before both players have given their entropy");
  }
}

}  // namespace

Log check_chain(const Node& record) {
  Log log{record.entries(), record["seat"].text()};
  const int entry_count = record["entry_count"].number();
  const std::string fingerprint = follow_links(log.entries, entry_count);
  record.require(!log.entries.empty(), "has no entries");
  record.require(std::ssize(log.entries) == entry_count, "has more entries than it says it has");
  record.require(record["last_link"].text() == log.entries.back()["link"].text(),
                 "does not end with the entry that it names as its last");
  record.require(record["fingerprint"].text() == fingerprint, "gives a fingerprint that is not its log's");
  log.created().require(log.created().kind() == "created", "is not the creation of a game");
  record.require(record["game"].text() == log.created()["game"].text(),
                 "names another game than its log does");

  record.require(from_name<Seat>(log.seat).has_value(), "names no seat of a game");
  for (const Node& entry : log.entries) {
    if (!entry.is_public()) {
      entry.require(!must_be_public(entry), "is marked secret, though everyone must see it");
      entry.require(log.seat == "umpire" || entry["owner"].text() == log.seat, "is a secret of another seat");
    }
    note_facts(entry, log);
  }
  record.require(log.ended || log.seed.empty(), "opens the dice seed, though the game has not ended");
  return log;
}

}  // namespace tessera::verify
