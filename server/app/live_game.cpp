#include "server/app/live_game.hpp"

#include <fmt/core.h>

#include <algorithm>
#include <utility>

#include "server/app/record_export.hpp"
#include "server/net/warnings.hpp"

namespace tessera::app {
namespace {

constexpr int most_conflicts = 100;

}  // namespace

template <class Step>
void LiveGame::guarded(Step step) {
  const auto self = shared_from_this();
  try {
    step();
    advance();
  } catch (const std::exception&) {
    abandon(refusal_for_exception());
  }
  if (state_ == State::idle && seated_.empty() && aside_ == 0) unload_(id_);
}

void LiveGame::serve(std::shared_ptr<Client> client) {
  guarded([&] { turns_.push_back({std::move(client)}); });
}

void LiveGame::leave(Client& client) {
  guarded([&] {
    seated_.remove(client);
    seated_.show_presence(game());
  });
}

void LiveGame::fell_silent(const Client& client) {
  if (loaded_ && game().has_address(client.caller.seat))
    services_.notices_due.push_back({id_, 0, client.caller.seat});
}

void LiveGame::look_again() {
  guarded([&] { look_due_ = true; });
}

void LiveGame::show_seats_elsewhere(unsigned seats) {
  guarded([&] {
    seated_.set_seats_elsewhere(seats);
    if (loaded_) seated_.show_presence(game());
  });
}

void LiveGame::advance() {
  while (state_ == State::idle && (!turns_.empty() || (look_due_ && !seated_.empty()))) {
    if (!loaded_) {
      load(std::make_shared<Replay>(id_, services_.rulebooks));
    } else if (look_due_) {
      catch_up();
    } else {
      take_turn();
    }
  }
}

void LiveGame::take_turn() {
  Client& client = *turns_.front().client;
  const Request::Body& body = client.request().body;
  if (!client.connected()) {
    end_turn();
  } else if (std::holds_alternative<Command>(body)) {
    command(client);
  } else if (!turns_.front().fresh) {
    look_due_ = true;
  } else if (const auto* greeting = std::get_if<req::Hello>(&body)) {
    hello(client, *greeting);
  } else if (const auto* look = std::get_if<req::Peek>(&body)) {
    peek(*look);
  } else {
    send_record(services_, end_turn(), id_, game());
  }
}

std::shared_ptr<Client> LiveGame::end_turn() {
  auto client = std::move(turns_.front().client);
  turns_.erase(turns_.begin());
  return client;
}

void LiveGame::refuse(const Refusal& refusal) { end_turn()->refuse(refusal); }

// Calls `stored` once the commit of the first turn is safe. Else that turn is refused or taken again.
template <class Stored>
void LiveGame::store(game::Commit commit, UnixMillis now, Stored stored, bool needed) {
  state_ = State::storing;
  journal::Append append{id_, commits() + 1, now, std::move(commit.bytes)};
  services_.commit_queue.append(turns_.front().client->address->name, std::move(append),
                                [this, self = shared_from_this(), commit = std::move(commit),
                                 stored = std::move(stored), needed](const auto& outcome) {
                                  guarded([&] {
                                    state_ = State::idle;
                                    if (!loaded_) return;
                                    if (!outcome && !needed) return void(turns_.front().unwritable = true);
                                    if (!outcome) return refuse(outcome.refusal());
                                    *outcome == journal::Appended::stored ? stored(commit) : lose_race();
                                  });
                                });
}

void LiveGame::lose_race() {
  look_due_ = true;
  if (++turns_.front().conflicts < most_conflicts) return;
  refuse({Code::busy, "The game kept changing, so that was not done. Try again."});
}

// The game goes on meanwhile.
void LiveGame::hash_aside(game::Word word) {
  ++aside_;
  const auto client = end_turn();
  services_.words.take(client, std::move(word),
                       [this, self = shared_from_this(), client](const Objection& refusal) {
                         guarded([&] {
                           --aside_;
                           refusal ? client->refuse(*refusal) : turns_.push_back({client});
                         });
                       });
}

void LiveGame::command(Client& client) {
  if (auto word = game().word_in(client.caller, std::get<Command>(client.request().body));
      word && client.word_hash.empty())
    return hash_aside(std::move(*word));
  const UnixMillis now = services_.runtime.now();
  auto decision = game().decide(client.caller, client.request(), now, {seated_.online(), client.word_hash});
  if (!decision) {
    look_due_ = !turns_.front().fresh;
    if (!look_due_) refuse(decision.refusal());
    return;
  }
  if (!decision->commit) return end_turn()->answer(decision->answer);
  if (const auto full = check_room(client, *decision->commit, now)) return refuse(*full);
  store(std::move(*decision->commit), now,
        [this, &client, now, answer = std::move(decision->answer),
         rekeyed = std::move(decision->rekeyed)](const game::Commit& commit) {
          if (rekeyed) client.caller = *rekeyed;
          if (apply(commit, &client)) {
            ++services_.metrics.public_commands;
            services_.metrics.public_command_millis += std::max<UnixMillis>(0, services_.runtime.now() - now);
          }
          if (!loaded_) return;
          const auto sender = end_turn();
          sender->answer(answer);
          if (game().still_seated(sender->caller)) return;
          seated_.close_unseated(game());
          seated_.show_presence(game());
        });
}

Objection LiveGame::check_room(const Client& client, const game::Commit& commit, UnixMillis now) {
  Allowance* const address =
      services_.settings.stored_mib_an_hour == 0 ? nullptr : &client.address->public_bytes;
  auto full = loaded_->stored_bytes().check(commit, std::get<Command>(client.request().body), address, now);
  if (full) {
    net::warn_sparingly("stored " + client.address->name,
                        fmt::format("In game {}, {} at {} is refused for storing too much.", id_,
                                    name_of(client.caller.seat), client.address->name));
  }
  return full;
}

bool LiveGame::apply(const game::Commit& commit, const Client* sender) {
  const bool new_views = game::may_change_views(commit);
  if (new_views) seated_.recall_views(game());
  const auto entries = loaded_->apply(commit);
  if (!entries) {
    abandon(entries.refusal());
    return false;
  }
  if (const auto due = game::notice_due(commit)) services_.notices_due.push_back({id_, *due});
  if (new_views) seated_.close_unseated(game(), sender);
  seated_.show(game(), *entries, new_views);
  return std::ranges::any_of(*entries, [](const game::Entry& entry) { return entry.audience.is_public(); });
}

void LiveGame::peek(const req::Peek& peek) {
  const auto members = game().peek(peek);
  members ? end_turn()->answer(*members) : refuse(members.refusal());
}

void LiveGame::hello(Client& client, const req::Hello& hello) {
  auto word = game().word_in(hello);
  if (word && client.word_hash.empty()) return hash_aside(std::move(*word));
  const UnixMillis now = services_.runtime.now();
  auto admission = game().admit(hello, now, {seated_.online(), client.word_hash});
  if (!admission)
    return end_turn()->reply(
        refused_frame(client.request().id, admission.refusal(), game().lost_invite(hello)));
  if (client.game && client.caller.seat != admission->caller.seat) return refuse(one_seat_only());
  if (word && !admission->refusal) services_.words.guessed_right(client, word->salt);
  // A recovery closes the seat's other connections, so they cannot crowd it out.
  if (!client.game && !word) {
    if (const auto full = seated_.check_space(admission->caller.seat)) return refuse(*full);
  }
  const auto answer = [this, caller = admission->caller,
                       refusal = admission->refusal](const game::Commit* commit) {
    if (!refusal) return seat(caller, commit);
    if (commit) apply(*commit, nullptr);
    if (loaded_) refuse(*refusal);
  };
  if (!admission->commit || (turns_.front().unwritable && !admission->takes_seat)) return answer(nullptr);
  store(
      std::move(*admission->commit), now, [answer](const game::Commit& commit) { answer(&commit); },
      admission->takes_seat);
}

// He enters before his commit is applied, so that the others get his name and his presence in one view.
void LiveGame::seat(const game::Caller& caller, const game::Commit* commit) {
  const auto client = turns_.front().client;
  client->caller = caller;
  if (client->connected() && std::exchange(client->game, this) == nullptr) seated_.enter(client);
  if (commit) apply(*commit, client.get());
  if (!loaded_) return;
  seated_.show_presence(game());
  end_turn();
  if (!client->connected()) return;
  const auto& greeting = std::get<req::Hello>(client->request().body);
  client->history_changed = false;
  seated_.send_log(*client, game(), {greeting.after.value_or(0), greeting.link});
  // A client that has not been closed is still seated, so the game is still here.
  client->when_caught_up([this, joiner = client.get()] { welcome(*joiner); });
}

void LiveGame::welcome(Client& client) {
  if (!client.connected()) return;
  // An umpire who is no longer accepted lacks the secrets that he has seen, and that is no loss of history.
  if (client.reader != client.caller.seat) client.history_changed = false;
  if (client.history_changed) {
    net::warn_sparingly(
        "history " + id_,
        fmt::format("The history of game {} has changed: {} has seen an entry that the store no "
                    "longer has. Was a back-up restored, or the store damaged?",
                    id_, name_of(client.caller.seat)));
  }
  client.answer(answer::Welcome{id_, client.caller.seat, client.history_changed, client.public_url});
}

void LiveGame::load(const std::shared_ptr<Replay>& replay) {
  state_ = State::loading;
  look_due_ = false;
  ask(
      replay->progress().bytes > long_game_bytes ? services_.runtime.background : services_.runtime.reader,
      waiting_address(), [replay](journal::Store& store) { return replay->step(store); },
      [this, self = shared_from_this(), replay, turns = turns_.size()](const Result<bool>& whole) {
        if (whole && !*whole) return load(replay);
        guarded([&] {
          state_ = State::idle;
          if (!whole) return abandon(whole.refusal());
          loaded_ = replay;
          loaded_->draw_on(services_.reserves.of(id_));
          freshen(turns);
        });
      });
}

void LiveGame::catch_up() {
  state_ = State::catching_up;
  look_due_ = false;
  ask(
      services_.runtime.reader, waiting_address(),
      [id = id_, known = loaded_->progress()](journal::Store& store) { return read_news(store, id, known); },
      [this, self = shared_from_this(), turns = turns_.size()](const News& news) {
        guarded([&] { take_news(news, turns); });
      });
}

void LiveGame::take_news(const News& news, std::size_t turns) {
  state_ = State::idle;
  if (!loaded_) return;
  // With nobody seated there is nobody to tell, and it is simply loaded again.
  if (!news && news.refusal().code == Code::stale && seated_.empty()) return loaded_.reset();
  // What could not be read now is found by a later poll, or by the conflict that it causes.
  if (!news) return news.refusal().code == Code::busy ? refuse_all(news.refusal()) : abandon(news.refusal());
  for (const game::Commit& commit : news->commits) {
    if (loaded_) apply(commit, nullptr);
  }
  look_due_ = look_due_ || !news->last;
  if (news->last) freshen(turns);
}

// `turns` were waiting when the read began.
void LiveGame::freshen(std::size_t turns) {
  for (std::size_t i = 0; i < std::min(turns, turns_.size()); ++i) turns_[i].fresh = true;
}

void LiveGame::refuse_all(const Refusal& refusal) {
  while (!turns_.empty()) refuse(refusal);
}

void LiveGame::abandon(const Refusal& why) {
  if (why.code == Code::forbidden || why.code == Code::bad_request) ++services_.metrics.unreadable_games;
  refuse_all(why);
  seated_.close_all(why);
  loaded_.reset();
}

}  // namespace tessera::app
