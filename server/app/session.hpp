// Reads one connection's requests and hands each to the desk or to a game.
#pragma once

#include "server/app/desk.hpp"
#include "server/app/games.hpp"

namespace tessera::app {

class Session final : public Client, public net::Peer, public std::enable_shared_from_this<Session> {
 public:
  Session(net::Link& link, std::string address, Context& context, Desk& desk, Games& games)
      : Client(link), address_(std::move(address)), context_(context), desk_(desk), games_(games) {}

  void receive(std::string_view frame) override;
  void drained() override { resume(); }
  void closed() override;

 private:
  Objection check_rate();

  void take(const Refusal& refusal) { refuse(refusal); }
  void take(const req::Ping& /*ping*/) { answer(); }
  void take(const req::Catalog& /*catalog*/) { desk_.catalog(*this); }
  void take(const req::Create& /*create*/) { desk_.create(shared_from_this(), address_, creations_); }
  void take(const req::ReadArmy& list) { desk_.read_army(shared_from_this(), list); }
  void take(const req::Peek& peek);
  void take(const req::Hello& hello);
  void take(const req::Export& /*export*/) { take_seated(); }
  void take(const Command& /*command*/) { take_seated(); }
  void take_seated();

  std::string address_;
  Context& context_;
  Desk& desk_;
  Games& games_;
  Allowance requests_;
  Creations creations_;
};

}  // namespace tessera::app
