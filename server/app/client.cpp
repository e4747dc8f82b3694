#include "server/app/client.hpp"

#include <utility>

namespace tessera::app {
namespace {

// An update, and where its view begins.
std::pair<std::string, std::size_t> framed(std::string_view entries, std::string_view view) {
  std::string frame = update_frame(entries, view);
  const std::size_t view_at = view.empty() ? frame.size() : frame.size() - view.size() - 1;
  return {std::move(frame), view_at};
}

}  // namespace

Client::Client(net::Connection& connection, std::uint64_t serial, std::shared_ptr<Address> from,
               std::string url)
    : number(serial),
      address(std::move(from)),
      public_url(url.empty() ? std::nullopt : std::optional(std::move(url))),
      connection_(&connection) {}

const Request& Client::request() const {
  static const Request none;
  return request_ ? *request_ : none;
}

void Client::reply(std::string frame) {
  if (behind_) return when_caught_up([this, frame = std::move(frame)] { reply(frame); });
  if (connection_) connection_->send(frame);
  end_request();
}

void Client::reply_in_pieces(std::string_view piece, bool last) {
  if (connection_) connection_->send_piece(piece, last);
  if (last) end_request();
}

void Client::end_request() {
  request_.reset();
  word_hash.clear();
  place_.reset();
  address->wake();
  if (connection_) connection_->read_next();
}

void Client::update(std::string_view entries, std::string_view view) {
  if (!view.empty()) {
    const std::size_t hash = std::hash<std::string_view>()(view);
    if (std::exchange(view_hash_, hash) == hash) view = {};
  }
  if (!connection_ || (entries.empty() && view.empty())) return;
  const auto [frame, view_at] = framed(entries, view);
  connection_->send_update(frame, view_at);
}

void Client::recall_view(std::string_view view) {
  const auto [frame, view_at] = framed({}, view_hash_ == std::hash<std::string_view>()(view) ? view : "");
  connection_->recall_view(std::string_view(frame).substr(view_at));
}

void Client::catch_up(std::string_view entries, std::string_view view) {
  view_hash_.reset();
  if (connection_) connection_->recall_view({});  // The game may have moved on, past building the last.
  update(entries, view);
  behind_ = false;
  address->wake();
  if (awaiting_log_) std::exchange(awaiting_log_, {})();
}

void Client::when_caught_up(std::function<void()> step) {
  if (!behind_) return step();
  awaiting_log_ = std::move(step);
}

void Client::when_ready(std::function<void()> step) {
  if (!connection_) return;
  if (!connection_->congested()) return step();
  awaiting_room_.push_back(std::move(step));
}

void Client::resume() {
  for (const auto& step : std::exchange(awaiting_room_, {})) step();
}

void Client::close(const Refusal& why) {
  // A hello that has had only some of its pages is owed its refusal.
  if (connection_ && awaiting_log_ && std::holds_alternative<req::Hello>(request().body))
    connection_->send(refused_frame(request().id, why));
  if (connection_) connection_->close(why);
  disconnect();
}

void Client::disconnect() {
  connection_ = nullptr;
  behind_ = false;
  awaiting_room_.clear();
  awaiting_log_ = {};
}

}  // namespace tessera::app
