// One connection as the application sees it: its request in hand, its seat, and the ways to speak to it.
#pragma once

#include <functional>
#include <vector>

#include "protocol/frames.hpp"
#include "server/app/address_limits.hpp"
#include "server/game/game.hpp"
#include "server/net/service.hpp"

namespace tessera::app {

class LiveGame;

inline Refusal one_seat_only() {
  return {Code::bad_request, "This connection already holds a seat. Open another one for another seat."};
}

class Client {
 public:
  Client(net::Connection& connection, std::uint64_t serial, std::shared_ptr<Address> from, std::string url);

  // The one in hand, or an empty one.
  const Request& request() const;

  // Each request ends in one of these, which lets the next one in.
  void answer(const Answer& answer = {}) { reply(ok_frame(request().id, answer)); }
  void refuse(const Refusal& refusal) { reply(refused_frame(request().id, refusal)); }
  void reply(std::string frame);
  void reply_in_pieces(std::string_view piece, bool last);

  // `entries` is joined by commas. The view goes only if it is not the last one sent, and an update with
  // nothing in it not at all: either would show that something private had happened.
  void update(std::string_view entries, std::string_view view = {});

  // See net::Connection. Given any view but the last one sent, compression starts afresh.
  bool has_forgotten_view() const { return connection_ && connection_->has_forgotten_view(); }
  void recall_view(std::string_view view);

  // While it is behind it is being sent its log, which no answer may overtake.
  void fall_behind() { behind_ = true; }
  void catch_up(std::string_view entries, std::string_view view);
  void when_caught_up(std::function<void()> step);

  // Runs `step` when the client has room for more; never, if it goes first.
  void when_ready(std::function<void()> step);

  void close(const Refusal& why);
  bool connected() const { return connection_ != nullptr; }

  const std::uint64_t number;  // No other connection has it.
  const std::shared_ptr<Address> address;
  const std::optional<std::string> public_url;
  std::string word_hash;     // Of the recovery word in the request in hand, once it has been hashed.
  LiveGame* game = nullptr;  // Set while it has a seat there, which keeps that game in memory.
  game::Caller caller;
  Seat reader{};                 // Whose log it is sent: see Game::standing_of.
  bool history_changed = false;  // The link in its last hello is nowhere in its log.

 protected:
  void resume();
  void disconnect();

  std::unique_ptr<const Request> request_;  // It is large, and most clients have none.
  Places::Place place_;                     // For a long request.

 private:
  void end_request();

  net::Connection* connection_;
  std::optional<std::size_t> view_hash_;
  std::vector<std::function<void()>> awaiting_room_;
  std::function<void()> awaiting_log_;
  bool behind_ = false;
};

}  // namespace tessera::app
