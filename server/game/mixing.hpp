// What is mixed into each of a game's throws, beside its seeds and the lobby's entropy.
#pragma once

#include <map>
#include <memory>

#include "server/game/commit.hpp"
#include "server/game/reserve.hpp"
#include "server/rules/draft.hpp"

namespace tessera::game {

class Mixing {
 public:
  // A game that version 1 created takes none: it has no record of which labels were thrown.
  void draw_on(std::shared_ptr<Reserve> reserve, const rules::Table& table);

  // After each commit is applied.
  void follow(const Facts& facts, const rules::Table& table);

  // Gives the head that this node should log as a player or the umpire joins.
  std::optional<rules::Event> greet(Seat seat, const rules::Table& table) const;

  // The throws of one command. They share one secret.
  class Throws {
   public:
    Throws(const Mixing& mixing, Seat sender) : mixing_(mixing), sender_(sender) {}

    // A MixSource.
    std::string operator()(const rules::Table& table, const std::string* named);

    // Adds what the journal must keep of them, and a new head if one is due.
    void close(std::vector<rules::Event>& events);

   private:
    const Mixing& mixing_;
    Seat sender_;
    std::optional<rules::ev::Mixed> mixed_;
    std::string mix_;
  };

 private:
  bool chained_ = false;
  bool begun_ = false;
  std::shared_ptr<Reserve> reserve_;
  // What each named label was first thrown with. It grows with the game, so it is kept out of the State,
  // which most commands copy.
  std::map<std::string, std::shared_ptr<const std::string>> first_mixes_;
};

}  // namespace tessera::game
