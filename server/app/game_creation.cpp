#include "server/app/game_creation.hpp"

#include <fmt/core.h>

#include <cstdlib>
#include <utility>

#include "protocol/text.hpp"
#include "protocol/writer.hpp"

namespace tessera::app {
namespace {

// The answer holds the invites, and strangers choose the same short ids.
constexpr std::size_t least_shared_id = 16;
constexpr UnixMillis retry_millis = 600'000;
constexpr std::size_t most_remembered = 10'000;

std::string own_key(const Client& client) { return fmt::format("{} {}", client.number, client.request().id); }

}  // namespace

void GameCreation::create(const std::shared_ptr<Client>& client) {
  const auto& create = std::get<req::Create>(client->request().body);
  const std::string request = hex(sha256(codec::json_text(create) + client->request().id));
  if (const auto own = find(own_key(*client))) {
    if (own->request == request) return hand_over(*client, own);
    return client->refuse(
        {Code::bad_request, "That id was used to create another game. Use a new one.", "id"});
  }
  const auto earlier = find(request);
  earlier && !earlier->failed ? retry(client, earlier) : found(client, request);
}

void GameCreation::retry(const std::shared_ptr<Client>& client, const std::shared_ptr<Attempt>& attempt) {
  if (!attempt->waiting.empty()) return attempt->waiting.push_back(client);
  // The store is asked, since a seat may have been taken on another node.
  ask(
      services_.runtime.reader, client->address->name,
      [id = attempt->answer.game](journal::Store& store) {
        return Result<bool>(store.heads({&id, 1}).front().sequence == 1);
      },
      [this, client, attempt](const Result<bool>& untouched) {
        if (!untouched) return client->refuse(untouched.refusal());
        if (*untouched) return hand_over(*client, attempt);
        if (find(attempt->request) == attempt) by_key_.erase(attempt->request);
        create(client);
      });
}

void GameCreation::found(const std::shared_ptr<Client>& client, const std::string& request) {
  const auto& create = std::get<req::Create>(client->request().body);
  if (const auto refusal = check_right(create, *client->address)) return client->refuse(*refusal);
  const UnixMillis now = services_.runtime.now();
  const auto attempt = std::make_shared<Attempt>(Attempt{request, now, {}, {client}});
  if (code_points(client->request().id) >= least_shared_id) remember(request, attempt);
  const auto lay = [create, now, shelf = &services_.shelf, random = &services_.runtime.random] {
    return game::found(create, *shelf, *random, now);
  };
  const auto laid = [this, attempt, address = client->address->name](Result<game::Founding> founding) {
    if (founding) return store(attempt, address, std::move(*founding));
    attempt->failed = true;
    for (const auto& each : std::exchange(attempt->waiting, {})) each->refuse(founding.refusal());
  };
  if (!create.rules) return laid(unless_it_throws(lay));
  ask(
      services_.runtime.background, client->address->name, [lay](journal::Store& /*store*/) { return lay(); },
      laid);
}

void GameCreation::store(const std::shared_ptr<Attempt>& attempt, const std::string& address,
                         game::Founding founding) {
  attempt->answer = std::move(founding.answer);
  const auto stored = [this, attempt](const Result<journal::Appended>& outcome) {
    // Whatever went wrong, nobody has the invites, so as far as anyone can tell there is no game.
    attempt->failed = !outcome || *outcome != journal::Appended::stored;
    if (!attempt->failed) ++services_.metrics.games_created;
    for (const auto& each : std::exchange(attempt->waiting, {})) {
      if (!attempt->failed) {
        hand_over(*each, attempt);
      } else {
        each->refuse(outcome ? Refusal{Code::busy, "The game could not be created. Try again."}
                             : outcome.refusal());
      }
    }
  };
  services_.commit_queue.append(address, {founding.id, 1, attempt->time, std::move(founding.commit.bytes)},
                                stored, founding.edition);
}

void GameCreation::hand_over(Client& client, const std::shared_ptr<Attempt>& attempt) {
  if (const std::string key = own_key(client); find(key) != attempt) remember(key, attempt);
  answer::Created created = attempt->answer;
  created.public_url = client.public_url;
  client.answer(created);
}

// A wrong password spends the allowance too, which is what stops guessing.
Objection GameCreation::check_right(const req::Create& create, Address& address) {
  const Settings& settings = services_.settings;
  if (services_.addresses.crowded() || !address.new_games.spend(services_.runtime.now())) {
    ++services_.metrics.rate_refusals;
    return Refusal{Code::limit,
                   fmt::format("Your address may try to create {} games an hour. Try again later.",
                               settings.games_an_hour)};
  }
  const std::string& password = settings.create_password;
  if (!password.empty() && !same_secret(hex(sha256(create.password.value_or(""))), hex(sha256(password)))) {
    return Refusal{Code::unauthorized,
                   create.password ? "That is not the password for creating games here. Ask the host for it."
                                   : "This server needs a password to create a game. Ask the host for it.",
                   "password"};
  }
  if (!services_.commit_queue.health().nearly_full()) return std::nullopt;
  return Refusal{Code::busy,
                 "The server's disk is nearly full, and what is left is kept for the games that have begun. "
                 "Ask the host to make room."};
}

std::shared_ptr<GameCreation::Attempt> GameCreation::find(const std::string& key) const {
  const auto found = by_key_.find(key);
  return found == by_key_.end() ? nullptr : found->second.lock();
}

void GameCreation::remember(const std::string& key, const std::shared_ptr<Attempt>& attempt) {
  by_key_[key] = attempt;
  by_age_.emplace_back(key, attempt);
  tidy_up();
}

void GameCreation::tidy_up() {
  const UnixMillis now = services_.runtime.now();
  while (!by_age_.empty()) {
    const auto& [key, attempt] = by_age_.front();
    if (by_age_.size() <= most_remembered && std::abs(now - attempt->time) < retry_millis) return;
    if (find(key) == attempt) by_key_.erase(key);
    by_age_.pop_front();
  }
}

}  // namespace tessera::app
