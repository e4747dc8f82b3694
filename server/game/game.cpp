#include "server/game/game.hpp"

#include <algorithm>

#include "protocol/limits.hpp"
#include "protocol/version.hpp"
#include "server/game/commit.hpp"
#include "server/game/invites.hpp"
#include "server/game/mixing.hpp"
#include "server/game/receipts.hpp"
#include "server/rules/decide.hpp"
#include "server/rules/seats.hpp"
#include "server/rules/words.hpp"
#include "server/views/version1.hpp"
#include "server/views/view.hpp"
#include "server/views/waiting.hpp"

namespace tessera::game {

namespace {

using rules::lock_hash;
using rules::refuse;
namespace ev = rules::ev;

constexpr std::size_t usual_view_bytes = 30'000;

Objection check_allowance(const Receipts& receipts, const Command& command) {
  // A seat that has used its allowance can still end the game.
  constexpr std::size_t to_finish = 100;
  const bool ending = command.is<cmd::Finish>() || command.is<cmd::Resign>();
  if (receipts.size() < limits::commands_a_seat + (ending ? to_finish : 0)) return std::nullopt;
  return refuse(Code::limit, "A seat can send {} commands in one game. Finish this game and start another.",
                limits::commands_a_seat);
}

}  // namespace

struct Game::Inside {
  std::shared_ptr<const rules::Rulebook> rulebook;
  rules::State state;
  Each<Seat, Receipts> receipts;
  std::uint64_t commits = 0;
  LogEnd log;
  Mixing mixing;
  int format = 1;  // Of its record: a game that only version 1 has played still reads there.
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
  std::string invite_for(const std::string& key, const std::string& request_id) const {
    return make_invite(state.table.setup.game, hex(hmac_sha256(key, state.secrets.seeds.salts + request_id)));
  }

  answer::Done answer_to(const Caller& caller, const Request& request, const Receipt& receipt) const {
    if (!receipt.invite) return receipt.answer.value_or(answer::Done{});
    return {invite_for(caller.key, request.id), std::get<Command>(request.body).as<cmd::Reissue>()->seat};
  }

  Commit commit(Facts facts, const Each<Seat, bool>& online = {}) const {
    add_notices(state, online, facts);
    return make_commit(state, log, std::move(facts));
  }

  Admission greet(Admission admission, Facts facts, Each<Seat, bool> online) const {
    const Seat seat = admission.caller.seat;
    admission.takes_seat = !facts.events.empty();
    online[seat] = true;
    if (auto head = mixing.greet(seat, state.table)) facts.events.push_back(std::move(*head));
    if (!facts.events.empty() || state.secrets.away[seat].notice.told)
      admission.commit = commit(std::move(facts), online);
    return admission;
  }

  // A phone may put a capital on it.
  Word word_of(Seat seat, const std::string& typed, bool guess) const {
    return {folded(typed), fmt::format("tessera/1/word\n{}\n{}", state.table.setup.game, name_of(seat)),
            guess};
  }

  // A seat with no word answers as one with another word does, so the link alone does not tell which it is.
  Admission recover(Caller caller, UnixMillis now, const Occasion& occasion) const {
    const rules::Away& away = state.secrets.away[caller.seat];
    if (!away.word.empty() && same_secret(away.word, occasion.word_hash)) {
      ++caller.issue;
      return greet({caller}, {now, {}, {ev::Recovered{caller.seat, lock_hash(caller.key)}}}, occasion.online);
    }
    Admission refused{caller};
    refused.refusal = Refusal{Code::unauthorized,
                              "That is not this seat's recovery word, or it has none. Try again, or ask the "
                              "umpire or the host for a new link.",
                              "recovery"};
    if (away.wrong_words < limits::wrong_words_counted)
      refused.commit = commit({now, {}, {ev::WordMissed{caller.seat}}}, occasion.online);
    return refused;
  }
};

Game::Game(std::shared_ptr<const rules::Rulebook> rulebook) : in_(std::make_unique<Inside>()) {
  in_->state.table.book = rulebook.get();
  in_->rulebook = std::move(rulebook);
}

Game::Game(Game&& other) noexcept = default;
Game& Game::operator=(Game&& other) noexcept = default;
Game::~Game() = default;

void Game::draw_on(std::shared_ptr<Reserve> reserve) {
  in_->mixing.draw_on(std::move(reserve), in_->state.table);
}

std::optional<Word> Game::word_in(const req::Hello& hello) const {
  if (!hello.recovery || !hello.key) return std::nullopt;
  const auto seat = in_->seat_of(hello.invite);
  if (!seat || in_->state.table.seats[*seat].tenure != Tenure::taken || in_->fits(*seat, hello.key))
    return std::nullopt;
  return in_->word_of(*seat, *hello.recovery, true);
}

std::optional<Word> Game::word_in(const Caller& caller, const Command& command) const {
  const auto* recovery = command.as<cmd::Recovery>();
  if (recovery == nullptr || caller.seat == Seat::spectator) return std::nullopt;
  return in_->word_of(caller.seat, recovery->word, false);
}

Result<Admission> Game::admit(const req::Hello& hello, UnixMillis now, const Occasion& occasion) const {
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
    if (in_->fits(*seat, hello.key)) return in_->greet(std::move(admission), {now}, occasion.online);
    if (hello.recovery) return in_->recover(admission.caller, now, occasion);
    return refuse(
        Code::unauthorized,
        "{} has taken this seat. If that is you, you probably joined on another device or in another "
        "browser, or this one has been cleared. Give your recovery word, carry the seat over from "
        "where you joined, or ask the umpire or the host for a new link.",
        sitter.name);
  }
  const std::string wanted = hello.name.value_or("");
  const bool same_holder = !sitter.name.empty() && (wanted.empty() || wanted == sitter.name);
  const auto name = same_holder ? sitter.name : rules::shown_name(in_->state.table, *seat, wanted);
  if (!name) return name.refusal();
  return in_->greet(std::move(admission), {now, {}, {ev::Joined{*seat, *name, lock_hash(*hello.key)}}},
                    occasion.online);
}

answer::Done Game::lost_invite(const req::Hello& hello) const {
  if (!hello.key || !hello.reissue) return {};
  const std::string invite = in_->invite_for(*hello.key, *hello.reissue);
  const auto seat = in_->seat_of(invite);
  return seat ? answer::Done{invite, *seat} : answer::Done{};
}

Objection Game::why_unseated(const Caller& caller) const {
  if (in_->state.table.seats[caller.seat].issue == caller.issue) return std::nullopt;
  return refuse(Code::unauthorized,
                "This seat was given a new link, or moved to another device, so it no longer opens here.");
}

Seat Game::standing_of(Seat seat) const { return in_->state.table.standing_of(seat); }

Result<Decision> Game::decide(const Caller& caller, const Request& request, UnixMillis now,
                              const Occasion& occasion) const {
  const auto& command = std::get<Command>(request.body);
  if (auto objection = why_unseated(caller)) return *objection;
  Receipt receipt{caller.seat, static_cast<std::int64_t>(short_hash(request.id)),
                  static_cast<std::int64_t>(request.digest)};
  // The receipt is stored, and a quick hash of the word would undo the slow one.
  if (command.is<cmd::Recovery>()) receipt.digest = static_cast<std::int64_t>(short_hash(occasion.word_hash));
  if (const auto first = in_->receipts[caller.seat].repeated_by(receipt)) {
    if (!*first) return first->refusal();
    return Decision{{}, in_->answer_to(caller, request, **first)};
  }
  if (auto objection = check_allowance(in_->receipts[caller.seat], command)) return *objection;

  Mixing::Throws throws(in_->mixing, caller.seat);
  rules::Draft draft(in_->state, std::ref(throws));
  if (command.is<cmd::Reissue>()) draft.fresh_invite = lock_hash(in_->invite_for(caller.key, request.id));
  draft.word_hash = occasion.word_hash;
  if (auto objection = rules::decide_command(draft, caller.seat, command)) return *objection;
  const auto& events = draft.events();
  if (!events.empty() && events.back().is<ev::Reissued>()) receipt.invite = true;
  throws.close(draft.events());
  receipt.answer = std::move(draft.answer);
  answer::Done answer = in_->answer_to(caller, request, receipt);
  Decision decision{in_->commit({now, std::move(receipt), std::move(draft.events())}, occasion.online),
                    std::move(answer)};
  if (const auto* rekey = command.as<cmd::Rekey>())
    decision.rekeyed = {caller.seat, rekey->key, caller.issue + 1};
  return decision;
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
  return Decision{in_->commit({now, {}, {ev::Reissued{seat, lock_hash(invite), true}}}), {invite, seat}};
}

Commit Game::notice_of_restore(UnixMillis now) const { return in_->commit({now, {}, {ev::Restored{}}}); }

bool Game::has_address(Seat seat) const { return !in_->state.secrets.away[seat].url.empty(); }

Post Game::post_round(const Round& round, UnixMillis now) const {
  return game::post_round(in_->state, in_->log, round, now);
}

bool may_change_views(const Commit& commit) {
  return !std::all_of(commit.facts->events.begin(), commit.facts->events.end(), views::changes_no_view);
}

std::vector<Entry> Game::apply(const Commit& commit) {
  const Facts& facts = *commit.facts;
  std::vector<Entry> entries;
  if (facts.entries) {
    for (const rules::Event& event : facts.events) rules::apply(in_->state, event);
    entries = *facts.entries;
    in_->format = record_format;
  } else {
    entries = in_->log.link(views::version1::replay(in_->state, facts.events, rfc3339(facts.time)));
  }
  in_->log.append(entries);
  if (in_->state.table.ended() && !in_->fingerprint) in_->fingerprint = in_->log.public_link();
  if (facts.receipt) in_->receipts[facts.receipt->seat].keep(*facts.receipt);
  in_->mixing.follow(facts, in_->state.table);
  ++in_->commits;
  return entries;
}

std::string Game::view(Seat seat, const Each<Seat, bool>& online) const {
  view::View view = views::view_of(in_->state, seat, online);
  view.fingerprint = in_->fingerprint;
  const bool has_secret = is_player(seat) && in_->log.count(seat) > in_->log.count(Seat::spectator);
  if (has_secret && !view.you.recovery && !in_->state.table.ended())
    view.you.advice = "You hold a secret. Set a recovery word, or losing this device loses your seat.";
  return codec::json_text(view, usual_view_bytes);
}

Result<answer::Peek> Game::peek(const req::Peek& peek) const {
  const auto seat = in_->seat_of(peek.invite);
  if (!seat) return seat.refusal();
  const rules::Table& table = in_->state.table;
  answer::Peek seen{table.setup.game,
                    *seat,
                    rules::game_title(table),
                    from_name<answer::PeekState>(name_of(table.seats[*seat].tenure)).value(),
                    {},
                    table.at,
                    rules::stop_label(table.at)};
  for (const Seat player : players) {
    if (table.seats[player].tenure == Tenure::taken) seen.players.push_back(table.seats[player].name);
  }
  seen.name = table.setup.name;
  if (table.ended()) seen.outcome = views::outcome_text(table);
  if (table.seats[*seat].tenure == Tenure::taken) seen.seat_name = table.seats[*seat].name;
  if (*seat != Seat::spectator && in_->fits(*seat, peek.key)) {
    seen.state = answer::PeekState::yours;
    seen.awaited = !views::wait_for(in_->state, *seat).empty();
  }
  return seen;
}

answer::Record Game::record(Seat seat) const {
  const LogEnd& log = in_->log;
  return {in_->format,
          in_->state.table.setup.game,
          seat,
          {"[]"},
          log.count(seat),
          log.last_link(seat),
          in_->fingerprint.value_or(log.public_link()),
          in_->state.table.result};
}

std::string Game::summary() const {
  const rules::Table& table = in_->state.table;
  return fmt::format("{}{}; {} v {}; {}", table.setup.name ? *table.setup.name + "; " : "",
                     rules::game_title(table), rules::seat_name(table, Seat::player1),
                     rules::seat_name(table, Seat::player2), rules::stop_label(table.at));
}

std::uint64_t Game::commits() const { return in_->commits; }
const LogEnd& Game::log() const { return in_->log; }
const std::shared_ptr<const rules::Rulebook>& Game::rulebook() const { return in_->rulebook; }

}  // namespace tessera::game
