// The application: every game and connection of one server. It has no socket, thread or clock of its own.
#pragma once

#include "server/app/desk.hpp"
#include "server/app/expiry.hpp"
#include "server/app/games.hpp"

namespace tessera::app {

class Hub final : public net::Service {
 public:
  Hub(Runtime runtime, Settings settings, const rulebooks::Shelf& shelf)
      : context_{std::move(runtime), std::move(settings), shelf} {}

  std::shared_ptr<net::Peer> connect(net::Link& link, std::string address) override;
  std::string trouble() const override;
  std::string metrics() const override;

  // Call this several times a second. Another writer's commits arrive no sooner than the next call.
  void tick();

 private:
  Context context_;
  Desk desk_{context_};
  Games games_{context_};
  Expiry expiry_{context_, games_};
  UnixMillis polled_at_ = 0;
};

}  // namespace tessera::app
