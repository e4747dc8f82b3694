// Everything that the server sends.
#pragma once

#include "protocol/dice.hpp"
#include "protocol/json.hpp"
#include "protocol/list_reading.hpp"
#include "protocol/result.hpp"
#include "protocol/view.hpp"

namespace tessera {

// What every entry has beside its kind's own members. The log adds `n` and `link`.
struct Envelope {
  std::string_view kind;
  std::string_view text;
  std::string_view time;
  Stop at;
  bool secret = false;
  std::optional<Seat> owner;
  std::vector<Throw> throws;
  std::vector<int> dice;                // The faces of all the throws, as they read.
  std::optional<std::string_view> mix;  // The one-use secret of the command that made it.
};
TESSERA_FIELDS(Envelope, (), (kind, text, time, at, secret, owner, throws, dice, mix))
TESSERA_SPARSE(Envelope, "secret", "throws", "dice")

// Entries as one seat sees them: a JSON list.
using EntryList = Written<std::vector<AnyEntry>>;

namespace answer {

// To `ping`, and to any command.
struct Done {
  std::optional<std::string> invite;
  std::optional<Seat> seat;  // Whose invite it is.
  std::optional<RawJson> result;
  std::optional<int> note;  // The number of the one just sealed.
};
TESSERA_FIELDS(Done, (), (invite, seat, result, note))

struct Ruleset {
  std::string id;
  std::string name;
  std::string short_name;
  std::vector<Value> sizes;
  Nullable<std::string> default_size;
  std::vector<Value> categories;
};
TESSERA_FIELDS(Ruleset, (), (id, name, short_name, sizes, default_size, categories))

struct ClubRules {
  std::string id;
  std::string name;
  std::string ruleset;
};
TESSERA_FIELDS(ClubRules, (), (id, name, ruleset))

struct Aid {
  std::string id;
  std::string name;
  std::string description;
};
TESSERA_FIELDS(Aid, (), (id, name, description))

struct Catalog {
  std::string version;
  bool password_required = false;
  std::optional<std::string> public_url;
  std::vector<Ruleset> rulesets;
  std::vector<ClubRules> house_rules;
  std::vector<Aid> aids;
};
TESSERA_FIELDS(Catalog, (), (version, password_required, public_url, rulesets, house_rules, aids))

struct Created {
  std::string game;
  std::map<Seat, std::string> invites;
  std::optional<std::string> public_url;
};
TESSERA_FIELDS(Created, (), (game, invites, public_url))

enum class PeekState : std::uint8_t { open, taken, closed, yours };
constexpr auto names_of(PeekState /*tag*/) { return name_list("open", "taken", "closed", "yours"); }

struct Peek {
  std::string game;
  Seat seat{};
  std::string title;
  PeekState state{};
  Texts players;
  Stop at;
  std::string at_label;
  std::optional<bool> awaited;
  std::optional<std::string> name;  // The game's.
  std::optional<std::string> seat_name;
  std::optional<std::string> outcome;
};
TESSERA_FIELDS(Peek, (), (game, seat, title, state, players, at, at_label, awaited, name, seat_name, outcome))

struct Welcome {
  std::string game;
  Seat seat{};
  bool history_changed = false;
  std::optional<std::string> public_url;
};
TESSERA_FIELDS(Welcome, (), (game, seat, history_changed, public_url))
TESSERA_SPARSE(Welcome, "history_changed")

struct Record {
  int format = 0;
  std::string game;
  Seat seat{};
  EntryList entries;
  int entry_count = 0;
  std::string last_link;
  std::string fingerprint;
  std::optional<GameResult> result;
};
TESSERA_FIELDS(Record, (), (format, game, seat, entries, entry_count, last_link, fingerprint, result))

struct Export {
  Record record;
};
TESSERA_FIELDS(Export, (), (record))

}  // namespace answer

using Answer = std::variant<answer::Done, answer::Catalog, answer::Created, answer::Peek, answer::Welcome,
                            ListReading, answer::Export>;

namespace frame {

// It also has the members of an Answer.
struct Ok {
  std::string_view id;
};
TESSERA_TAGGED(Ok, "ok", (), (id))

struct Refused {
  std::string_view id;
  Code code{};
  std::string message;
  std::string field;
};
TESSERA_TAGGED(Refused, "refused", (), (id, code, message, field))
TESSERA_SPARSE(Refused, "field")

struct Update {
  EntryList entries;
  std::optional<Written<view::View>> view;
};
TESSERA_TAGGED(Update, "update", (), (entries, view))

struct Closing {
  Code code{};
  std::string message;
};
TESSERA_TAGGED(Closing, "closing", (), (code, message))

}  // namespace frame

std::string ok_frame(std::string_view id, const Answer& answer = {});
// `so_far` is for a refusal that the sender can mend.
std::string refused_frame(std::string_view id, const Refusal& refusal, const Answer& so_far = {});
std::string closing_frame(const Refusal& why);
// `entries` is joined by commas. The view, if there is one, comes last.
std::string update_frame(std::string_view entries, std::string_view view);

}  // namespace tessera
