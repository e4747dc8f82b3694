#include "server/app/hub.hpp"

#include <cstdlib>

#include "server/app/session.hpp"
#include "server/net/metric.hpp"

namespace tessera::app {
namespace {

constexpr UnixMillis poll_millis = 1000;

}  // namespace

std::shared_ptr<net::Peer> Hub::connect(net::Link& link, std::string address) {
  return std::make_shared<Session>(link, std::move(address), context_, desk_, games_);
}

std::string Hub::trouble() const {
  if (!games_.store_answers()) return "The store cannot be read.";
  return context_.committer.failing() ? "The store cannot be written." : "";
}

std::string Hub::metrics() const {
  using net::metric;
  const Tally& tally = context_.tally;
  return metric("tessera_healthy", "1 while the store can be read and written.", trouble().empty() ? 1 : 0) +
         metric("tessera_live_games", "Games that someone has open.", games_.size()) +
         metric("tessera_games_created_total", "Games created.", tally.games_created) +
         metric("tessera_commands_total", "Commands that made a public entry.", tally.public_commands) +
         metric("tessera_command_seconds_total", "Time that those took, from decision to answer.",
                static_cast<double>(tally.public_command_millis) / 1000) +
         metric("tessera_store_failures_total", "Transactions that failed.", context_.committer.failures()) +
         metric("tessera_game_faults_total", "Times that a game was damaged, too new or met a fault.",
                tally.unreadable_games) +
         metric("tessera_rate_refusals_total", "Requests past a rate limit.", tally.rate_refusals);
}

void Hub::tick() {
  const UnixMillis now = context_.runtime.now();
  const bool poll_due = std::abs(now - polled_at_) >= poll_millis;
  if (poll_due || games_.size() != 0) games_.take_hints();
  games_.share_presence();
  if (!poll_due) return;
  polled_at_ = now;
  games_.poll();
  desk_.tidy_up();
  expiry_.tick();
}

}  // namespace tessera::app
