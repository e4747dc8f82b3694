#include "server/app/desk.hpp"

#include <fmt/core.h>
#include <openssl/evp.h>

#include <algorithm>

#include "protocol/codec.hpp"
#include "protocol/version.hpp"

namespace tessera::app {
namespace {

constexpr UnixMillis hour = 3'600'000;
constexpr std::size_t most_addresses = 100'000;
constexpr std::size_t remembered_creations = 16;

Result<std::string> from_base64(std::string text) {
  std::erase_if(text, [](char c) { return c == ' ' || c == '\r' || c == '\n'; });
  while (text.ends_with('=')) text.pop_back();
  const std::size_t size = text.size() * 3 / 4;
  const bool well_formed = text.size() % 4 != 1 && text.find('=') == std::string::npos;
  text.append((4 - text.size() % 4) % 4, '=');
  std::string bytes(text.size(), '\0');
  const int decoded =
      EVP_DecodeBlock(reinterpret_cast<unsigned char*>(bytes.data()),
                      reinterpret_cast<const unsigned char*>(text.data()), static_cast<int>(text.size()));
  if (!well_formed || decoded < static_cast<int>(size))
    return codec::Place{"base64"}.needs("a file's bytes in base64");
  bytes.resize(size);
  return bytes;
}

std::string text_of(const Json& json, int indent = -1) {
  return json.dump(indent, ' ', false, Json::error_handler_t::replace);
}

Result<std::string> read_list(const req::ReadArmy& request) {
  const auto bytes = request.text ? Result<std::string>(*request.text) : from_base64(*request.base64);
  if (!bytes) return bytes.refusal();
  const auto reading = lists::read_army(request.ruleset, *bytes);
  if (!reading) return reading.refusal();
  return text_of({{"army", codec::write(reading->army)}, {"notes", reading->notes}});
}

Result<game::Founding> found_game(const req::Create& create, const Context& context, UnixMillis now) {
  try {
    return game::found(create, context.shelf, context.runtime.random, now);
  } catch (const std::exception&) {
    return refusal_for_exception();
  }
}

}  // namespace

std::string Context::with_public_url(std::string members) const {
  if (settings.public_url.empty()) return members;
  return members.insert(members.size() - 1, R"(,"public_url":)" + text_of(settings.public_url));
}

std::string army_command(const lists::Reading& reading) {
  Json command = codec::write(reading.army);
  command["type"] = "army";
  return text_of(command, 2);
}

Desk::Desk(Context& context)
    : context_(context), creating_{context.settings.games_an_hour, hour, context.settings.games_an_hour} {
  Json catalog = Json::parse(game::catalog(context.shelf));
  catalog["version"] = program_version();
  catalog["password_required"] = !context.settings.create_password.empty();
  catalog_ = context.with_public_url(text_of(catalog));
}

void Desk::read_army(const std::shared_ptr<Client>& client, req::ReadArmy request) const {
  ask(
      context_.runtime.reader,
      [request = std::move(request)](journal::Store& /*store*/) { return read_list(request); },
      [client](const Result<std::string>& members) {
        members ? client->answer(*members) : client->refuse(members.refusal());
      });
}

void Desk::create(const std::shared_ptr<Client>& client, const std::string& address, Creations& creations) {
  const auto& create = std::get<req::Create>(client->request.body);
  Creation creation{client->request.id, sha256(text_of(codec::write(create)))};
  for (const Creation& earlier : creations) {
    if (earlier.request_id != creation.request_id) continue;
    if (earlier.request == creation.request) return client->answer(earlier.answer);
    return client->refuse(
        {Code::bad_request, "That id was used to create another game. Use a new one.", "id"});
  }
  if (const auto refusal = check_right(create, address)) return client->refuse(*refusal);
  const UnixMillis now = context_.runtime.now();
  auto founding = found_game(create, context_, now);
  if (!founding) return client->refuse(founding.refusal());

  creation.answer = context_.with_public_url(std::move(founding->answer));
  const auto stored = [this, client, &creations, creation](const Result<journal::Appended>& outcome) {
    // Whatever went wrong, nobody has the invites, so as far as anyone can tell there is no game.
    if (!outcome) return client->refuse(outcome.refusal());
    if (*outcome != journal::Appended::stored) {
      return client->refuse({Code::busy, "The game could not be created. Try again."});
    }
    ++context_.tally.games_created;
    if (creations.size() == remembered_creations) creations.erase(creations.begin());
    creations.push_back(creation);
    client->answer(creation.answer);
  };
  context_.committer.keep(founding->edition);
  context_.committer.append({founding->id, 1, now, std::move(founding->commit.bytes)}, stored);
}

// A wrong password spends the allowance too, which is what stops guessing.
Objection Desk::check_right(const req::Create& create, const std::string& address) {
  if (creating_.count != 0) {
    const bool room = allowances_.size() < most_addresses || allowances_.contains(address);
    if (!room || !allowances_[address].spend(creating_, context_.runtime.now())) {
      ++context_.tally.rate_refusals;
      return Refusal{
          Code::limit,
          fmt::format("Your address may try to create {} games an hour. Try again later.", creating_.count)};
    }
  }
  const std::string& password = context_.settings.create_password;
  if (password.empty() || same_secret(hex(sha256(create.password.value_or(""))), hex(sha256(password)))) {
    return std::nullopt;
  }
  return Refusal{Code::unauthorized,
                 create.password ? "That is not the password for creating games here. Ask the host for it."
                                 : "This server needs a password to create a game. Ask the host for it.",
                 "password"};
}

void Desk::tidy_up() {
  const UnixMillis now = context_.runtime.now();
  std::erase_if(allowances_, [&](const auto& each) { return each.second.whole(creating_, now); });
}

}  // namespace tessera::app
