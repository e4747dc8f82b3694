// A game that someone has open. It serves requests in turn, with one commit or one read in flight.
//
// The store has the last word. Another node, or the host's command line, may have written to it, so a commit
// that loses its place is decided again, and nothing is refused or looked up without first catching up.
#pragma once

#include "server/app/room.hpp"

namespace tessera::app {

class LiveGame : public std::enable_shared_from_this<LiveGame> {
 public:
  // `unload` is called with the game's id when nobody has it open or waits for it.
  LiveGame(Context& context, std::string id, std::function<void(const std::string&)> unload)
      : context_(context), id_(std::move(id)), unload_(std::move(unload)) {}

  const std::string& id() const { return id_; }
  std::uint64_t commits() const { return game_ ? game_->commits() : 0; }

  // The client's request is a hello, a peek, an export or a command.
  void serve(std::shared_ptr<Client> client);
  void leave(Client& client);

  // The store may hold something new.
  void look_again();

  unsigned seats_here() const { return room_.seats_here(); }
  void show_seats_elsewhere(unsigned seats);

 private:
  struct Turn {
    std::shared_ptr<Client> client;
    std::uint64_t looks_before = 0;  // How many reads of the store had begun when it arrived.
    int conflicts = 0;
  };

  struct News {
    std::vector<game::Commit> commits;
    bool more = false;
  };

  void advance();
  void take_turn();
  bool fresh() const { return last_look_ > turns_.front().looks_before; }
  std::shared_ptr<Client> end_turn();
  void refuse(const Refusal& refusal);

  void command(Client& client);
  void peek(const req::Peek& peek);
  void hello(Client& client, const req::Hello& hello);
  void seat(const game::Caller& caller, const game::Commit* commit);
  void send_history(const std::shared_ptr<Client>& client);
  void welcome(Client& client, const Result<std::string>& entries);

  template <class Stored>
  void store(game::Commit commit, UnixMillis now, Stored stored);
  void lose_race();
  // Gives whether the commit made a public entry. If it does not fit, the game is abandoned.
  bool apply(const game::Commit& commit, const Client* sender);

  void load(const std::shared_ptr<Replay>& replay);
  void catch_up();
  static Result<News> read_news(journal::Store& store, const std::string& id, std::uint64_t known);
  void take_news(const Result<News>& news);
  void refuse_all(const Refusal& refusal);
  void abandon(const Refusal& why);

  // Runs `step`, then whatever is waiting. A fault in it closes this game and no other.
  template <class Step>
  void guarded(Step step);

  Context& context_;
  std::string id_;
  std::function<void(const std::string&)> unload_;
  std::optional<game::Game> game_;
  Room room_;
  std::vector<Turn> turns_;  // One at most for each connection.
  std::uint64_t looks_ = 0;
  std::uint64_t last_look_ = 0;  // The number of the last read that reached the end.
  bool behind_ = false;
  bool busy_ = false;
};

}  // namespace tessera::app
