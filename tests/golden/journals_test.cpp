// The journals that each release stored give the entries and links that it showed.
#include <doctest/doctest.h>
#include <zlib.h>

#include <set>
#include <sstream>

#include "protocol/text.hpp"
#include "protocol/writer.hpp"
#include "server/game/commit.hpp"
#include "server/game/log_reader.hpp"
#include "tests/support/random_game.hpp"

namespace tessera::test {
namespace {

std::string unzipped(const std::string& path) {
  gzFile file = gzopen(path.c_str(), "rb");
  REQUIRE(file != nullptr);
  std::string text;
  std::array<char, 65536> block{};
  for (int size = 0; (size = gzread(file, block.data(), block.size())) > 0;)
    text.append(block.data(), static_cast<std::size_t>(size));
  gzclose(file);
  return text;
}

void add(Each<Seat, Texts>& logs, const std::vector<game::Entry>& entries) {
  for (const game::Entry& entry : entries) {
    for (const Seat seat : all_seats) {
      if (entry.audience.includes(seat)) entry.write(seat, logs[seat].emplace_back());
    }
  }
}

Each<Seat, Texts> read_log(const std::shared_ptr<const rules::Rulebook>& rulebook, const Texts& commits) {
  game::LogReader reader(rulebook);
  Each<Seat, Texts> logs;
  for (const std::string& bytes : commits) add(logs, *reader.read(bytes));
  return logs;
}

// The first line has the rulebooks, and each of the others a game.
int check_journals(const std::string& release) {
  std::istringstream lines(unzipped("tests/golden/" + release + "/random-games.jsonl.gz"));
  std::string line;
  std::getline(lines, line);
  std::map<std::string, std::shared_ptr<const rules::Rulebook>> rulebooks;
  for (const auto& [digest, document] :
       Json::parse(line).at("rulebooks").get<std::map<std::string, std::string>>())
    rulebooks[digest] = rulebooks::reopen(document)->rulebook;

  int games = 0;
  for (; std::getline(lines, line); ++games) {
    INFO(release, ", game ", games);
    const Json stored = Json::parse(line);
    const Texts commits = stored.at("commits");
    game::Game game(rulebooks.at(*game::rulebook_digest(*game::read_commit(commits.front()))));
    Each<Seat, Texts> logs;
    for (const std::string& bytes : commits) add(logs, game.apply(*game::read_commit(bytes)));
    if (games % 8 == 0) CHECK((read_log(game.rulebook(), commits).values == logs.values));
    for (const Seat seat : all_seats) {
      const Json& shown = stored.at("seats").at(std::string(name_of(seat)));
      REQUIRE(game.log().count(seat) == shown.at("entry_count"));
      REQUIRE(game.log().last_link(seat) == shown.at("last_link").get<std::string>());
      REQUIRE(hex(sha256(joined(logs[seat], ","))) == shown.at("sha256").get<std::string>());
      CHECK(Json::parse(game.view(seat, {})).contains("actions"));
    }
  }
  return games;
}

TEST_CASE("version 1's random games give the same entries and links") { CHECK(check_journals("v1") == 228); }

// Whether `now` has every value of `then`. A member that was empty may be left out.
bool keeps_values(const Json& now, const Json& then) {
  if (!then.is_structured()) return now == then;
  for (const auto& each : then.items()) {
    const Json::json_pointer key('/' + each.key());
    if (now.contains(key) ? !keeps_values(now.at(key), each.value()) : !each.value().empty()) return false;
  }
  return true;
}

TEST_CASE("each state that an aid stored in version 1 is read whole") {
  std::istringstream lines(unzipped("tests/golden/v1/random-games.jsonl.gz"));
  std::set<std::string> met;
  for (std::string line; std::getline(lines, line);) {
    if (line.find("aid-changed") == std::string::npos) continue;
    for (const std::string& bytes : Json::parse(line).at("commits").get<Texts>()) {
      if (bytes.find("aid-changed") == std::string::npos) continue;
      const Json stored = Json::parse(bytes).at("events");
      const auto events = game::read_commit(bytes)->facts->events;
      for (std::size_t i = 0; i < events.size(); ++i) {
        const auto* changed = events[i].as<rules::ev::AidChanged>();
        if (changed == nullptr) continue;
        met.insert(changed->aid);
        CHECK_MESSAGE(keeps_values(Json::parse(codec::json_text(changed->state)), stored[i][1]["state"]),
                      bytes);
      }
    }
  }
  CHECK(met.size() == 11);
}

TEST_CASE("an entry is read as it was stored, however it would be worded today") {
  Table table({{"ruleset", "meg"}});
  Texts commits = table.commits();
  const std::string today = "Ben joins as player 2.";
  commits.at(2).replace(commits.at(2).find(today), today.size(), "Ben takes his seat.");
  const Texts log = read_log(table.game().rulebook(), commits)[Seat::player1];
  CHECK(Json::parse(log.at(2)).at("text") == "Ben takes his seat.");
  CHECK(Json::parse(log.at(2)).at("link") == table.entries(Seat::player1).at(2).at("link"));
}

TEST_CASE("in random games the stored log is the one that each seat was shown") {
  for (std::uint64_t seed = 0; seed < 6; ++seed) {
    RandomPlayer player(seed);
    Table table(random_create(player), seed);
    play_at_random(table, player, 60);
    const auto logs = read_log(table.game().rulebook(), table.commits());
    for (const Seat seat : all_seats) CHECK((logs[seat] == table.entry_texts(seat)));
  }
}

}  // namespace
}  // namespace tessera::test
