#include "server/app/seated_clients.hpp"

#include <fmt/core.h>

#include <algorithm>
#include <utility>

namespace tessera::app {
namespace {

// More than this from one commit is read back from the store and sent in pages.
constexpr std::size_t most_update_bytes = 8 * page_bytes;

unsigned bit(Seat seat) { return 1U << static_cast<unsigned>(seat); }

}  // namespace

Objection SeatedClients::check_space(Seat seat) const {
  const Settings& settings = services_.settings;
  const auto count =
      static_cast<std::size_t>(std::count_if(members_.begin(), members_.end(), [&](const Member& each) {
        return each.client->caller.seat == seat;
      }));
  if (seat == Seat::spectator && count >= settings.spectators) {
    return Refusal{Code::limit,
                   fmt::format("This game has all the spectators that it may: {}. Try again later.",
                               settings.spectators)};
  }
  if (seat != Seat::spectator && count >= settings.devices_a_seat) {
    return Refusal{Code::limit,
                   fmt::format("This seat is already open in {} places. Close one and try again.",
                               settings.devices_a_seat)};
  }
  return std::nullopt;
}

void SeatedClients::enter(std::shared_ptr<Client> client) {
  members_.push_back({std::move(client)});
  services_.presence_due.insert(id_);
}

void SeatedClients::remove(Client& client) {
  client.game = nullptr;
  std::erase_if(members_, [&](const Member& each) { return each.client.get() == &client; });
  services_.presence_due.insert(id_);
}

void SeatedClients::send_log(Client& client, const game::Game& game, Rejoin::Bookmark bookmark) {
  client.reader = game.standing_of(client.caller.seat);
  const int count = game.log().count(client.reader);
  if (bookmark.after == count && bookmark.link == game.log().last_link(client.reader)) bookmark.link.reset();
  if (bookmark.after > count && bookmark.link) bookmark.after = 0;
  if (bookmark.after > count) client.history_changed = true;
  if (bookmark.after >= count && !bookmark.link) return follow(client, game, std::string());
  Member& joiner = member(client);
  joiner.following = false;
  joiner.rejoin = std::make_shared<Rejoin>(
      services_, client, id_, game, std::move(bookmark),
      [this, &client, &game](const Result<std::string>& entries) { follow(client, game, entries); });
  client.fall_behind();
  joiner.rejoin->start();
}

void SeatedClients::follow(Client& client, const game::Game& game, const Result<std::string>& entries) {
  Member& follower = member(client);
  follower.rejoin.reset();
  const auto view = unless_it_throws([&] { return Result(game.view(client.caller.seat, online())); });
  // It may have had some of the pages, so it must start again.
  if (!entries || !view) return client.close(entries ? view.refusal() : entries.refusal());
  follower.following = true;
  client.catch_up(*entries, *view);
}

void SeatedClients::recall_views(const game::Game& game) {
  Each<Seat, std::string> views;
  for (const Member& each : members_) {
    if (!each.following || !each.client->has_forgotten_view()) continue;
    const Seat seat = each.client->caller.seat;
    if (views[seat].empty()) views[seat] = game.view(seat, shown_online_);
    each.client->recall_view(views[seat]);
  }
}

void SeatedClients::show(const game::Game& game, std::span<const game::Entry> news, bool views_recalled) {
  const Each<Seat, bool> present = online();
  const bool new_views = shown_online_.values != present.values || views_recalled;
  if (new_views && !views_recalled) recall_views(game);
  shown_online_ = present;
  for (const Seat seat : all_seats) show(seat, game, news, new_views);
}

void SeatedClients::show(Seat seat, const game::Game& game, std::span<const game::Entry> news,
                         bool new_view) {
  const auto in_seat = [&](const Member& each) { return each.client->caller.seat == seat; };
  const auto first = std::find_if(members_.begin(), members_.end(), in_seat);
  if (first == members_.end()) return;
  // One who has just given up his seat is alone in it, and is owed only this last update.
  const Seat reader =
      game.still_seated(first->client->caller) ? game.standing_of(seat) : first->client->reader;
  // If not, an umpire who is accepted, or no longer is, can simply read on.
  const bool logs_differ = game.log().count(Seat::umpire) != game.log().count(Seat::spectator);
  std::string entries;
  int before = game.log().count(reader);
  for (const game::Entry& entry : news) {
    if (!entry.audience.includes(reader)) continue;
    if (entries.size() <= most_update_bytes) extend(entries, entry, reader);
    --before;
  }
  std::string view;
  for (const Member& each : members_) {
    if (!in_seat(each)) continue;
    const bool flipped = std::exchange(each.client->reader, reader) != reader;
    // One who gave his own seat away is about to be closed, and his answer must not wait behind a new log.
    if (flipped && game.why_unseated(each.client->caller)) continue;
    if (flipped && (each.rejoin || (each.following && logs_differ))) {
      send_log(*each.client, game, {});
    } else if (each.rejoin) {
      each.rejoin->hold(entries);
    } else if (each.following && entries.size() > most_update_bytes) {
      send_log(*each.client, game, {before});
    } else if (each.following) {
      if (new_view && view.empty()) view = game.view(seat, shown_online_);
      each.client->update(entries, view);
    }
  }
}

void SeatedClients::close_unseated(const game::Game& game, const Client* spared) {
  std::erase_if(members_, [&](const Member& each) {
    const auto why = game.why_unseated(each.client->caller);
    if (each.client.get() == spared || !why) return false;
    each.client->game = nullptr;
    each.client->close(*why);
    services_.presence_due.insert(id_);
    return true;
  });
}

void SeatedClients::close_all(const Refusal& why) {
  for (const Member& each : std::exchange(members_, {})) {
    each.client->game = nullptr;
    each.client->close(why);
    services_.presence_due.insert(id_);
  }
}

SeatedClients::Member& SeatedClients::member(const Client& client) {
  return *std::find_if(members_.begin(), members_.end(),
                       [&](const Member& each) { return each.client.get() == &client; });
}

unsigned SeatedClients::seats_here() const {
  unsigned seats = 0;
  for (const Member& each : members_) seats |= bit(each.client->caller.seat);
  return seats & ~bit(Seat::spectator);  // No view shows them, so they need cause no new one.
}

Each<Seat, bool> SeatedClients::online() const {
  const unsigned seats = seats_here() | seats_elsewhere_;
  Each<Seat, bool> present;
  for (const Seat seat : all_seats) present[seat] = (seats & bit(seat)) != 0;
  return present;
}

}  // namespace tessera::app
