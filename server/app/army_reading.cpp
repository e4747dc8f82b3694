#include "server/app/army_reading.hpp"

#include <openssl/evp.h>

#include "protocol/codec.hpp"

namespace tessera::app {
namespace {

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

Result<ListReading> read_list(const req::ReadArmy& request) {
  const auto bytes = request.text ? Result<std::string>(*request.text) : from_base64(*request.base64);
  if (!bytes) return bytes.refusal();
  return lists::read_army(request.ruleset, *bytes);
}

}  // namespace

void read_army(Services& services, const std::shared_ptr<Client>& client, req::ReadArmy request) {
  ask(
      services.runtime.background, client->address->name,
      [request = std::move(request)](journal::Store& /*store*/) { return read_list(request); },
      [client](const Result<ListReading>& reading) {
        if (!reading) return client->refuse(reading.refusal());
        const Objection doubted = lists::objection_to(*reading);
        doubted ? client->reply(refused_frame(client->request().id, *doubted, *reading))
                : client->answer(*reading);
      });
}

std::string printed_reading(const ListReading& reading) {
  Json printed = codec::write(reading.army);
  if (const Objection doubted = lists::objection_to(reading)) {
    printed = {{"type", "refused"},
               {"code", codec::write(doubted->code)},
               {"message", doubted->message},
               {"army", printed}};
    for (const Doubt& doubt : reading.doubts)
      printed["doubts"].push_back({{"line", doubt.line}, {"text", doubt.text}});
  } else {
    printed["type"] = "army";
  }
  return printed.dump(2, ' ', false, Json::error_handler_t::replace);
}

}  // namespace tessera::app
