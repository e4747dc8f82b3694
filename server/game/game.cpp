#include "server/game/game.hpp"

#include <algorithm>
#include <boost/unordered/unordered_flat_map.hpp>

#include "protocol/limits.hpp"
#include "protocol/version.hpp"
#include "server/game/aid_desk.hpp"
#include "server/game/facts.hpp"
#include "server/game/invites.hpp"
#include "server/rules/decide.hpp"
#include "server/rules/words.hpp"
#include "server/views/entries.hpp"
#include "server/views/view.hpp"
#include "server/views/waiting.hpp"

namespace tessera::game {
namespace {

using codec::Object;
using rules::refuse;
using rules::Tenure;
namespace ev = rules::ev;

// The accepted commands of one seat, by the hash of their ids.
struct Receipts {
  boost::unordered_flat_map<std::uint64_t, std::uint64_t> digests;
  std::map<std::uint64_t, Receipt> answers;  // Only those that said more than "ok".
};

std::string invite_answer(const std::string& invite) { return Object().set("invite", invite).text(); }

bool only_for_the_log(const rules::Event& event) {
  const auto* rolled = std::get_if<ev::Rolled>(&event);
  return rolled != nullptr
             ? !rolled->secret
             : std::holds_alternative<ev::Said>(event) || std::holds_alternative<ev::CpRolled>(event);
}

Objection check_allowance(const Receipts& receipts, const Command& command) {
  // A seat that has used its allowance can still end the game.
  constexpr std::size_t to_finish = 100;
  const bool ending =
      std::holds_alternative<cmd::Finish>(command) || std::holds_alternative<cmd::Resign>(command);
  if (receipts.digests.size() < limits::commands_a_seat + (ending ? to_finish : 0)) return std::nullopt;
  return refuse(Code::limit, "A seat can send {} commands in one game. Finish this game and start another.",
                limits::commands_a_seat);
}

}  // namespace

struct Game::Inside {
  std::shared_ptr<const rules::Rulebook> rulebook;
  rules::State state;
  Each<Seat, Receipts> receipts;
  std::uint64_t commits = 0;
  Each<Seat, int> entries;
  std::string public_link;
  Each<Seat, std::string> private_link;  // The link of the seat's last entry, if that is a private one.
  std::optional<std::string> fingerprint;

  Result<Seat> seat_of(const std::string& invite) const {
    const std::string hash = lock_hash(invite);
    for (const Seat seat : all_seats) {
      if (same_secret(state.secrets.locks[seat].invite, hash) &&
          state.table.seats[seat].tenure != Tenure::none)
        return seat;
    }
    return refuse(Code::unauthorized,
                  "This link does not open a seat. It may be cut short, or its seat may have a new link.");
  }

  bool fits(Seat seat, const std::optional<std::string>& key) const {
    return key && same_secret(state.secrets.locks[seat].key, lock_hash(*key));
  }

  // From what only the sender knows, so that a retry gets it again though it is never stored.
  std::string invite_for(const Caller& caller, const Request& request) const {
    return make_invite(state.table.setup.game,
                       hex(hmac_sha256(caller.key, state.secrets.seeds.salts + request.id)));
  }

  Result<Decision> repeat(const Caller& caller, const Request& request, std::uint64_t id) const {
    const Receipts& kept = receipts[caller.seat];
    if (kept.digests.at(id) != request.digest) {
      return Refusal{Code::bad_request,
                     "That id was used for a different command. Give each command its own.", "id"};
    }
    const auto said = kept.answers.find(id);
    if (said == kept.answers.end()) return Decision{};
    return Decision{
        {},
        said->second.invite ? invite_answer(invite_for(caller, request)) : said->second.answer.value().text};
  }

  Entry enter(views::Line& line, const std::string& time) {
    std::string text = line.fields.set("time", time).sorted_text();
    std::string link = chain_link(public_link, text);
    text.front() = ',';
    text.pop_back();
    ((text += R"(,"link":")") += link) += "\"}";
    Entry entry{line.audience, {}, std::move(text)};
    for (const Seat seat : all_seats) {
      if (!line.audience.includes(seat)) continue;
      entry.n[seat] = ++entries[seat];
      private_link[seat] = line.audience.is_public() ? std::string_view() : link;
    }
    if (line.audience.is_public()) public_link = std::move(link);
    return entry;
  }
};

void Entry::write(Seat seat, std::string& out) const {
  out += R"({"n":)";
  codec::append_number(out, n[seat]);
  out += rest;
}

Game::Game(std::shared_ptr<const rules::Rulebook> rulebook) : in_(std::make_unique<Inside>()) {
  in_->state.table.book = rulebook.get();
  in_->rulebook = std::move(rulebook);
}

Game::Game(Game&& other) noexcept = default;
Game& Game::operator=(Game&& other) noexcept = default;
Game::~Game() = default;

Result<Admission> Game::admit(const req::Hello& hello, UnixMillis now) const {
  const auto seat = in_->seat_of(hello.invite);
  if (!seat) return seat.refusal();
  const rules::Sitter& sitter = in_->state.table.seats[*seat];
  Admission admission{{*seat, hello.key.value_or(""), sitter.issue}};
  if (*seat == Seat::spectator) return admission;
  if (!hello.key)
    return Refusal{Code::unauthorized, "A seat needs a \"key\": 64 random hex digits that you keep.", "key"};
  if (sitter.tenure == Tenure::closed) {
    return refuse(
        Code::unauthorized,
        "The umpire's seat closed when the game began. Both players together can give it a new link.");
  }
  if (sitter.tenure == Tenure::taken) {
    if (in_->fits(*seat, hello.key)) return admission;
    return refuse(Code::unauthorized,
                  "{} has taken this seat. If that is you, carry it over from the device that you joined on, "
                  "or have it reissued.",
                  sitter.name);
  }
  const std::string name = hello.name.value_or("").empty() ? sitter.name : *hello.name;
  if (name.empty()) return Refusal{Code::bad_request, "Give a name to take this seat.", "name"};
  admission.commit = make_commit({now, {}, {ev::Joined{*seat, name, lock_hash(*hello.key)}}});
  return admission;
}

bool Game::still_seated(const Caller& caller) const {
  return in_->state.table.seats[caller.seat].issue == caller.issue;
}

Result<Decision> Game::decide(const Caller& caller, const Request& request, UnixMillis now) const {
  const auto& command = std::get<Command>(request.body);
  if (!still_seated(caller)) return refuse(Code::unauthorized, "This seat has been given a new link.");
  Receipt receipt{caller.seat, short_hash(request.id), request.digest};
  if (in_->receipts[caller.seat].digests.contains(receipt.id))
    return in_->repeat(caller, request, receipt.id);
  if (auto objection = check_allowance(in_->receipts[caller.seat], command)) return *objection;
  if (auto objection = rules::may_send(in_->state.table, caller.seat, command)) return *objection;

  rules::Draft draft(in_->state);
  std::string answer;
  if (const auto* use = std::get_if<cmd::UseAid>(&command)) {
    auto result = use_aid(draft, caller.seat, *use);
    if (!result) return result.refusal();
    answer = result->text;
    receipt.answer = std::move(*result);
  } else {
    const std::string invite =
        std::holds_alternative<cmd::Reissue>(command) ? in_->invite_for(caller, request) : "";
    if (!invite.empty()) draft.fresh_invite = lock_hash(invite);
    if (auto objection = rules::decide_command(draft, caller.seat, command)) return *objection;
    receipt.invite = std::holds_alternative<ev::Reissued>(draft.events().back());
    if (receipt.invite) answer = invite_answer(invite);
    if (!only_for_the_log(draft.events().back())) turn_aids(draft);
  }
  return Decision{make_commit({now, std::move(receipt), std::move(draft.events())}), std::move(answer)};
}

Result<Decision> Game::reissue_by_host(Seat seat, const RandomSource& random, UnixMillis now) const {
  const rules::Table& table = in_->state.table;
  if (table.seats[seat].tenure == Tenure::none)
    return rules::bad_choice("seat", "This game was created with no umpire's seat.");
  if (table.seats[seat].tenure == Tenure::closed) {
    return refuse(Code::forbidden,
                  "The umpire's seat has closed. Only both players together can open it again.");
  }
  const std::string invite = make_invite(table.setup.game, random());
  return Decision{make_commit({now, {}, {ev::Reissued{seat, lock_hash(invite), true}}}),
                  invite_answer(invite)};
}

Applied Game::apply(const Commit& commit) {
  const Facts& facts = *commit.facts;
  const std::string time = rfc3339(facts.time);
  Applied applied;
  for (const rules::Event& event : facts.events) {
    rules::apply(in_->state, event);
    for (views::Line& line : views::project(in_->state, event))
      applied.entries.push_back(in_->enter(line, time));
    if (std::holds_alternative<ev::Ended>(event)) in_->fingerprint = in_->public_link;
    applied.views_may_differ = applied.views_may_differ || !only_for_the_log(event);
  }
  if (const auto& receipt = facts.receipt) {
    Receipts& kept = in_->receipts[receipt->seat];
    kept.digests[receipt->id] = receipt->digest;
    if (receipt->answer || receipt->invite) kept.answers[receipt->id] = *receipt;
  }
  ++in_->commits;
  return applied;
}

std::string Game::view(Seat seat, const Each<Seat, bool>& online) const {
  return views::view_of(in_->state, seat, online, in_->fingerprint);
}

Result<std::string> Game::peek(const req::Peek& peek) const {
  const auto seat = in_->seat_of(peek.invite);
  if (!seat) return seat.refusal();
  const rules::Table& table = in_->state.table;
  const bool yours = *seat != Seat::spectator && in_->fits(*seat, peek.key);
  std::vector<std::string> names;
  for (const Seat player : players) {
    if (table.seats[player].tenure == Tenure::taken) names.push_back(table.seats[player].name);
  }
  Object out;
  out.set("game", table.setup.game).set("seat", *seat).set("title", rules::game_title(table));
  out.set("state", yours ? "yours" : name_of(table.seats[*seat].tenure)).set("players", names);
  out.set("at", table.at).set("at_label", rules::stop_label(table.at));
  if (yours) out.set("awaited", views::waiting(table).includes(*seat));
  return out.text();
}

std::string Game::record(Seat seat, std::string_view entries) const {
  const std::string& last = in_->private_link[seat];
  Object record;
  record.set("format", record_format).set("game", in_->state.table.setup.game).set("seat", seat);
  record.set("entry_count", in_->entries[seat]).set("last_link", last.empty() ? in_->public_link : last);
  record.set("fingerprint", in_->fingerprint.value_or(in_->public_link))
      .set("entries", RawJson{fmt::format("[{}]", entries)});
  return Object().set("record", record).text();
}

std::string Game::summary() const {
  const rules::Table& table = in_->state.table;
  return fmt::format("{}; {} v {}; {}", rules::game_title(table), rules::seat_name(table, Seat::player1),
                     rules::seat_name(table, Seat::player2), rules::stop_label(table.at));
}

std::uint64_t Game::commits() const { return in_->commits; }
int Game::entries(Seat seat) const { return in_->entries[seat]; }

}  // namespace tessera::game
