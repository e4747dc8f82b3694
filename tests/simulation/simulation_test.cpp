// Games played on two nodes while everything fails. TESSERA_SIMULATIONS sets how many seeds are run.
#include <doctest/doctest.h>
#include <spdlog/spdlog.h>

#include <algorithm>
#include <cstdlib>

#include "server/game/commit.hpp"
#include "tests/simulation/device.hpp"
#include "tests/support/random_player.hpp"

namespace tessera::test {
namespace {

constexpr std::size_t games_a_run = 2;
constexpr int requests_a_run = 250;
constexpr int most_steps = 2'000'000;

const rulebooks::Shelf& shelf() {
  static const rulebooks::Shelf built;
  return built;
}

struct Seated {
  std::string game;
  Seat seat{};
  Device device;
};

class Simulation {
 public:
  explicit Simulation(std::uint64_t seed) : luck(seed), player_(seed) {
    for (auto& node : nodes_) restart(node);
  }

  void open_table(const Json& create) {
    Device host(luck, nullptr);
    const auto host_waits = [&] {
      run_until([&] {
        host.step(any_node());
        return host.idle();
      });
    };
    host_waits();
    host.ask(create);
    host_waits();
    host.cut();
    const Json& made = host.last_answer;
    REQUIRE_MESSAGE(made["type"] == "ok", made.dump());
    for (const auto& invite : made["invites"].items()) {
      const Json hello{
          {"type", "hello"},          {"id", "hello"},       {"protocol", 1}, {"invite", invite.value()},
          {"key", luck.hex_digits()}, {"name", invite.key()}};
      const Seat seat = *from_name<Seat>(invite.key());
      seated_.push_back({made["game"], seat, Device(luck, hello)});
      // A second device lets one seat race itself.
      if (seat == Seat::player1) seated_.push_back({made["game"], seat, Device(luck, hello)});
    }
    settle();  // Else the clock might leave the lobby first, and close the umpire's seat.
  }

  void play(int requests) {
    run_until([&] {
      Device& device = seated_[luck.below(seated_.size())].device;
      if (device.idle() && luck.one_in(4) && act(device)) --requests;
      return requests == 0;
    });
  }

  // With no more faults, until every device has everything.
  void calm_down() {
    luck.faults_on = false;
    settle();
    database_.deliver_late_writes();
    run_until([&, steps = 0]() mutable { return ++steps == 3000; });
    settle();
  }

  void check_against_replay() {
    for (Seated& each : seated_) {
      CAPTURE(name_of(each.seat));
      Json entries = Json::array();
      const game::Game game = replay(each.game, each.seat, entries);
      REQUIRE(each.device.entries == entries);
      REQUIRE(without_presence(each.device.view) == without_presence(Json::parse(game.view(each.seat, {}))));
      each.device.ask({{"type", "export"}, {"id", "export"}});
      settle();
      REQUIRE(each.device.last_answer["record"]["entries"] == entries);
    }
  }

  // Creating a game is one commit, and so is taking a seat and each command that was answered `ok`.
  void check_each_command_happened_once() const {
    std::map<std::string, std::size_t> expected;
    std::set<std::pair<std::string, Seat>> taken;
    for (const Seated& each : seated_) {
      expected.try_emplace(each.game, 1);
      expected[each.game] += each.device.accepted.size();
      if (each.seat != Seat::spectator && taken.emplace(each.game, each.seat).second) ++expected[each.game];
    }
    // A node that a seat comes back to may also log a chain.
    const auto is_asked_for = [](const std::string& bytes) {
      const auto facts = game::read_commit(bytes)->facts;
      return facts->receipt || facts->events.size() != 1 || !facts->events[0].is<rules::ev::ChainLogged>();
    };
    for (const auto& count : expected)
      REQUIRE(std::ranges::count_if(database_.games.at(count.first), is_asked_for) == count.second);
  }

  // By the actions that the views offer, every game's clock can still be moved on.
  void check_no_dead_end() {
    std::map<std::string, Json> stuck_at;
    for (const Seated& each : seated_) stuck_at[each.game] = each.device.view["at"];
    run_until([&] {
      Seated& each = seated_[luck.below(seated_.size())];
      const Json& at = each.device.view["at"];
      if (stuck_at.contains(each.game) && (at != stuck_at[each.game] || at == "ended"))
        stuck_at.erase(each.game);
      if (stuck_at.contains(each.game) && is_player(each.seat) && each.device.idle()) act(each.device);
      return stuck_at.empty();
    });
  }

  void check_memory_is_given_back() {
    for (Seated& each : seated_) each.device.cut();
    seated_.clear();
    run_until([&] {
      return std::all_of(nodes_.begin(), nodes_.end(), [](const auto& node) {
        return node->application().metrics().find("\ntessera_live_games 0\n") != std::string::npos;
      });
    });
  }

  Luck luck;

 private:
  static Json without_presence(Json view) {
    for (Json& seat : view["seats"]) seat.erase("online");
    return view;
  }

  game::Game replay(const std::string& id, Seat seat, Json& entries) const {
    const auto& commits = database_.games.at(id);
    const auto digest = game::rulebook_digest(*game::read_commit(commits.front()));
    REQUIRE(database_.rulebooks.contains(*digest));
    const auto edition = std::find_if(shelf().editions().begin(), shelf().editions().end(),
                                      [&](const auto& each) { return each.rulebook->digest == *digest; });
    game::Game game(edition->rulebook);
    for (const std::string& bytes : commits) {
      for (const game::Entry& entry : game.apply(*game::read_commit(bytes))) {
        if (!entry.audience.includes(seat)) continue;
        std::string text;
        entry.write(seat, text);
        entries.push_back(Json::parse(text));
      }
    }
    return game;
  }

  bool act(Device& device) {
    if (luck.fault("duplicate", 10)) {
      device.repeat_an_old_request();
      return true;
    }
    auto request = luck.one_in(10) ? std::optional(player_.illegal(device.view)) : player_.legal(device.view);
    // A reissue would lock this seat's devices out.
    if (!request || (*request)["type"] == "reissue") return false;
    (*request)["id"] = luck.hex_digits();
    device.ask(*request);
    return true;
  }

  SimulatedServer& any_node() { return *nodes_[luck.below(nodes_.size())]; }

  void restart(std::unique_ptr<SimulatedServer>& node) {
    node.reset();
    node = std::make_unique<SimulatedServer>(database_, luck, clock_, shelf());
  }

  void step() {
    clock_ += static_cast<UnixMillis>(luck.below(20));
    for (int i = 0; i < 3; ++i) any_node().step();
    if (luck.one_in(30)) database_.deliver_late_writes();
    if (luck.fault("restart", 1000)) restart(nodes_[luck.below(nodes_.size())]);
    if (seated_.empty()) return;
    for (int i = 0; i < 2; ++i) seated_[luck.below(seated_.size())].device.step(any_node());
    if (luck.fault("dropped link", 150)) seated_[luck.below(seated_.size())].device.cut();
  }

  template <class Done>
  void run_until(Done done) {
    for (int steps = 0; !done(); ++steps) {
      if (steps == most_steps) FAIL("The simulation has stopped making progress.");
      step();
    }
  }

  void settle() {
    run_until([&] {
      return std::all_of(seated_.begin(), seated_.end(),
                         [](const Seated& each) { return each.device.idle(); });
    });
  }

  RandomPlayer player_;
  Database database_;
  UnixMillis clock_ = 1'800'000'000'000;
  std::array<std::unique_ptr<SimulatedServer>, 2> nodes_;
  std::deque<Seated> seated_;
};

}  // namespace

TEST_CASE("through every fault, nothing shown is lost or changed, and nothing happens twice") {
  spdlog::set_level(spdlog::level::off);
  const char* const asked = std::getenv("TESSERA_SIMULATIONS");
  const std::uint64_t seeds = asked != nullptr ? std::stoull(asked) : 6;
  constexpr std::array rulesets{"meg", "adlg", "open"};
  std::map<std::string, int> seen;
  for (std::uint64_t seed = 1; seed <= seeds; ++seed) {
    CAPTURE(seed);
    Simulation simulation(seed);
    for (std::size_t game = 0; game < games_a_run; ++game) {
      simulation.open_table({{"type", "create"},
                             {"id", "create"},
                             {"protocol", 1},
                             {"ruleset", rulesets[(seed + game) % rulesets.size()]},
                             {"umpire", game == 0}});
    }
    simulation.play(requests_a_run);
    simulation.calm_down();
    simulation.check_against_replay();
    simulation.check_each_command_happened_once();
    simulation.check_no_dead_end();
    simulation.check_memory_is_given_back();
    for (const auto& count : simulation.luck.seen) seen[count.first] += count.second;
  }
  for (const std::string fault :
       {"failed commit", "full disk", "uncertain commit that was lost", "uncertain commit that came late",
        "uncertain commit that was stored", "failed read", "lost hint", "hung store", "misplaced link",
        "conflict", "duplicate", "lost answer", "dropped link", "restart"}) {
    CHECK_MESSAGE(seen[fault] > 0, "No run met this fault: ", fault);
  }
}

}  // namespace tessera::test
