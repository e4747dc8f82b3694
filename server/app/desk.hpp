// Answers the requests that need no game: catalog, create and read-army.
#pragma once

#include <unordered_map>

#include "server/app/allowance.hpp"
#include "server/app/client.hpp"
#include "server/app/context.hpp"
#include "server/lists/reader.hpp"

namespace tessera::app {

// The games that one connection has lately created, so that a repeated id creates no other.
struct Creation {
  std::string request_id;
  Digest request{};
  std::string answer;
};
using Creations = std::vector<Creation>;

// The army that a list gives, as an `army` command with no id.
std::string army_command(const lists::Reading& reading);

class Desk {
 public:
  explicit Desk(Context& context);

  void catalog(Client& client) const { client.answer(catalog_); }
  void read_army(const std::shared_ptr<Client>& client, req::ReadArmy request) const;

  // `creations` must live as long as the client.
  void create(const std::shared_ptr<Client>& client, const std::string& address, Creations& creations);

  // Forgets the addresses that have their whole allowance again.
  void tidy_up();

 private:
  Objection check_right(const req::Create& create, const std::string& address);

  Context& context_;
  std::string catalog_;
  Rate creating_;
  std::unordered_map<std::string, Allowance> allowances_;
};

}  // namespace tessera::app
