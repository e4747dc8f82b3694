// The clients that have a game open, and the sending of its changes to them.
#pragma once

#include <span>
#include <vector>

#include "server/app/rejoin.hpp"

namespace tessera::app {

class SeatedClients {
 public:
  SeatedClients(Services& services, const std::string& id) : services_(services), id_(id) {}

  bool empty() const { return members_.empty(); }

  // Refuses one more client in this seat if it has all that it may.
  Objection check_space(Seat seat) const;

  // The client is online from now, but is sent nothing before `send_log`.
  void enter(std::shared_ptr<Client> client);
  void remove(Client& client);

  // Sends the entries that the client lacks and the view, and from then on every change.
  void send_log(Client& client, const game::Game& game, Rejoin::Bookmark bookmark);

  // Call it before a commit that may change views is applied, while the last ones can still be built.
  void recall_views(const game::Game& game);

  // Sends each client its share of a commit that has just been applied, and new views if they were recalled
  // for it.
  void show(const game::Game& game, std::span<const game::Entry> news, bool views_recalled);

  // A bit for each seat that is online, on this node and on others.
  unsigned seats_here() const;
  Each<Seat, bool> online() const;
  void set_seats_elsewhere(unsigned seats) { seats_elsewhere_ = seats; }

  // Sends new views if a seat has come online or gone.
  void show_presence(const game::Game& game) { show(game, {}, false); }

  // Closes the clients whose seat has been reissued, but for one that is still owed its answer.
  void close_unseated(const game::Game& game, const Client* spared = nullptr);
  void close_all(const Refusal& why);

 private:
  struct Member {
    std::shared_ptr<Client> client;
    std::shared_ptr<Rejoin> rejoin;  // While it is being sent its log.
    bool following = false;
  };

  void show(Seat seat, const game::Game& game, std::span<const game::Entry> news, bool new_view);
  void follow(Client& client, const game::Game& game, const Result<std::string>& entries);
  Member& member(const Client& client);

  Services& services_;
  const std::string& id_;
  std::vector<Member> members_;
  unsigned seats_elsewhere_ = 0;
  Each<Seat, bool> shown_online_;
};

}  // namespace tessera::app
