#include "server/app/request_router.hpp"

#include <fmt/core.h>

namespace tessera::app {

void RequestRouter::receive(std::string_view frame) {
  constexpr std::size_t long_request_bytes = std::size_t{16} * 1024;
  try {
    request_ = std::make_unique<const Request>(parse_request(frame));
  } catch (const std::exception&) {
    return refuse(refusal_for_exception());
  }
  if (const auto refusal = check_rate()) return refuse(*refusal);
  if (frame.size() < long_request_bytes) return route();
  address->long_requests.take([weak = weak_from_this()](Places::Place place) {
    const auto self = weak.lock();
    if (!self || !self->connected()) return;
    self->place_ = std::move(place);
    self->route();
  });
}

void RequestRouter::route() {
  try {
    std::visit([this](const auto& body) { take(body); }, request().body);
  } catch (const std::exception&) {
    refuse(refusal_for_exception());
  }
}

void RequestRouter::fell_silent() {
  if (game) game->fell_silent(*this);
}

void RequestRouter::closed() {
  disconnect();
  if (requests_) address->leave_requests(*requests_);
  if (game) game->leave(*this);
}

Objection RequestRouter::check_rate() {
  if (!requests_) requests_ = address->take_requests();
  if (requests_->spend(services_.runtime.now())) return std::nullopt;
  ++services_.metrics.rate_refusals;
  return Refusal{Code::limit,
                 fmt::format("That is more than {} requests a second. Wait a moment and send it again.",
                             services_.settings.requests_a_second)};
}

void RequestRouter::take(const req::Catalog& /*catalog*/) {
  answer::Catalog catalog = game::catalog(services_.shelf);
  catalog.password_required = !services_.settings.create_password.empty();
  catalog.public_url = public_url;
  answer(catalog);
}

void RequestRouter::take(const req::Peek& peek) {
  const auto id = game::game_of(peek.invite);
  id ? games_.open(*id).serve(shared_from_this()) : refuse(no_such_game());
}

void RequestRouter::take(const req::Hello& hello) {
  const auto id = game::game_of(hello.invite);
  if (!id) return refuse(no_such_game());
  if (game && game->id() != *id) return refuse(one_seat_only());
  games_.open(*id).serve(shared_from_this());
}

void RequestRouter::take(const Command& command) {
  const auto* notify = command.as<cmd::Notify>();
  if (notify != nullptr && notify->url && game && caller.seat != Seat::spectator) {
    if (const auto refusal = services_.settings.guard.check(*notify->url)) return refuse(*refusal);
  }
  take_seated();
}

void RequestRouter::take_seated() {
  if (game) return game->serve(shared_from_this());
  refuse({Code::unauthorized, "Join a game first: send hello with your invite."});
}

}  // namespace tessera::app
