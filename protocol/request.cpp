#include "protocol/request.hpp"

#include <fmt/core.h>

#include "protocol/codec.hpp"
#include "protocol/crypto.hpp"
#include "protocol/limits.hpp"
#include "protocol/text.hpp"
#include "protocol/version.hpp"

namespace tessera {
namespace {

std::optional<std::string> take_text(Json& object, std::string_view name) {
  const auto found = object.find(name);
  if (found == object.end() || !found->is_string()) return std::nullopt;
  std::string text = std::move(found->get_ref<std::string&>());
  object.erase(found);
  return text;
}

Objection check_protocol(int protocol) {
  if (protocol == protocol_version) return std::nullopt;
  return Refusal{Code::bad_request,
                 fmt::format("This server speaks protocol {}, not {}. Use a client that matches it.",
                             protocol_version, protocol),
                 "protocol"};
}

// Folds the case, so that the same digits always hash the same.
Objection check_hex(std::string& digits, const char* field, Code code) {
  if (!is_hex(digits, 64)) return Refusal{code, fmt::format("\"{}\" must be 64 hex digits.", field), field};
  digits = folded(digits);
  return std::nullopt;
}

Objection check_hex(std::optional<std::string>& digits, const char* field, Code code) {
  return digits ? check_hex(*digits, field, code) : std::nullopt;
}

// What can be checked without a game, beyond a request's shape.
struct Inspect {
  Objection operator()(req::Create& create) const {
    if (create.name) {
      if (auto fault = codec::read(Json(*create.name), *create.name, {"name", true})) return fault;
    }
    if (create.ruleset.empty() && !create.rules) return codec::missing("ruleset");
    return check_protocol(create.protocol);
  }

  Objection operator()(cmd::Rekey& rekey) const {
    std::optional key = rekey.key;
    Objection fault = check_hex(key, "key", Code::bad_request);
    rekey.key = *key;
    return fault;
  }

  Objection operator()(cmd::Recovery& recovery) const {
    if (code_points(recovery.word) >= limits::shortest_word) return std::nullopt;
    return Refusal{Code::bad_request,
                   fmt::format("A recovery word needs {} characters or more. Several words will do.",
                               limits::shortest_word),
                   "word"};
  }

  Objection operator()(req::Hello& hello) const {
    if (auto fault = check_protocol(hello.protocol)) return fault;
    if (hello.after.value_or(0) < 0) return codec::Place{"after"}.needs("0 or more");
    return check_hex(hello.key, "key", Code::unauthorized);
  }

  Objection operator()(req::Peek& peek) const { return check_hex(peek.key, "key", Code::unauthorized); }

  Objection operator()(req::ReadArmy& read) const {
    if (read.text.has_value() == read.base64.has_value()) {
      return Refusal{Code::bad_request, "Send the list as either \"text\" or \"base64\".", "text"};
    }
    return std::nullopt;
  }

  Objection operator()(cmd::Ready& ready) const {
    if (ready.entropy && ready.at != "lobby") return codec::Place{"entropy"}.needs("sent in the lobby only");
    return check_hex(ready.entropy, "entropy", Code::bad_request);
  }

  Objection operator()(cmd::Stir& stir) const {
    if (auto fault = check_hex(stir.head, "head", Code::bad_request)) return fault;
    return check_hex(stir.entropy, "entropy", Code::bad_request);
  }

  Objection operator()(cmd::Roll& roll) const {
    return roll.dice.empty() && !roll.table ? Objection(codec::missing("dice")) : std::nullopt;
  }

  template <class Correction>
  requires std::same_as<decltype(Correction::reason), std::string> Objection
  operator()(Correction& correction) const {
    return correction.reason.empty() ? Objection(codec::Place{"reason"}.needs("a few words for the log"))
                                     : std::nullopt;
  }

  Objection operator()(Command& command) const {
    return command.visit([&]<class T>(const T& /*held*/) { return (*this)(*command.as<T>()); });
  }

  template <class Other>
  Objection operator()(Other& /*other*/) const {
    return std::nullopt;
  }
};

Objection read_body(const std::string& type, Json& fields, Request& request) {
  Objection fault;
  // A list and a password must arrive byte for byte.
  const codec::Place place{type, type != "read-army" && type != "create"};
  if (codec::read_tagged(type, fields, Command::Types{}, request.body.emplace<Command>(), place, fault)) {
    request.digest = short_hash(type, fields.dump());
  } else if (!codec::read_tagged(type, fields, boost::mp11::mp_rename<Request::Body, TypeList>{},
                                 request.body, place, fault)) {
    return Refusal{Code::bad_request, fmt::format("There is no request of type {}.", in_quotes(type)),
                   "type"};
  }
  return fault ? fault : std::visit(Inspect{}, request.body);
}

Objection read_request(std::string_view frame, Request& request) {
  if (frame.size() > limits::message_bytes) {
    return Refusal{Code::limit, fmt::format("A message may be at most {} bytes.", limits::message_bytes)};
  }
  // The parser does not recurse, so the id of a frame that is past a limit can still be read for its refusal.
  const auto outermost = [](int depth, Json::parse_event_t /*event*/, const Json& /*value*/) {
    return depth <= 1;
  };
  auto json = parse_json(frame, limits::message_depth, limits::message_parts);
  const bool too_much = !json && json.refusal().code == Code::limit;
  Json fields = json ? std::move(*json) : too_much ? Json::parse(frame, outermost, false) : Json();
  const auto id = fields.is_object() ? take_text(fields, "id") : std::nullopt;
  const bool id_fits = id && code_points(*id) <= limits::id_length;
  if (id_fits) request.id = *id;
  if (!json) return json.refusal();
  if (!fields.is_object()) return Refusal{Code::bad_request, "A request is one JSON object."};
  if (request.id.empty()) {
    return Refusal{id && !id_fits ? Code::limit : Code::bad_request,
                   fmt::format("A request needs an \"id\": text of 1 to {} characters.", limits::id_length),
                   "id"};
  }
  const auto type = take_text(fields, "type");
  if (!type) return codec::Place{"type"}.needs("the name of a request");
  return read_body(*type, fields, request);
}

}  // namespace

Request parse_request(std::string_view frame) {
  Request request;
  if (auto refusal = read_request(frame, request)) request.body = std::move(*refusal);
  return request;
}

}  // namespace tessera
