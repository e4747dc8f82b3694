#include "server/app/live_game.hpp"

#include <fmt/core.h>

#include <algorithm>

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
  if (busy_ || !room_.empty()) return;
  if (last_look_ != 0) context_.presence_due.insert(id_);
  unload_(id_);
}

void LiveGame::serve(std::shared_ptr<Client> client) {
  guarded([&] { turns_.push_back({std::move(client), looks_}); });
}

void LiveGame::leave(Client& client) {
  guarded([&] {
    room_.remove(client);
    context_.presence_due.insert(id_);
    room_.show_presence(*game_);
  });
}

void LiveGame::look_again() {
  guarded([&] { behind_ = true; });
}

void LiveGame::show_seats_elsewhere(unsigned seats) {
  guarded([&] {
    room_.set_seats_elsewhere(seats);
    if (game_) room_.show_presence(*game_);
  });
}

void LiveGame::advance() {
  while (!busy_ && (!turns_.empty() || (behind_ && !room_.empty()))) {
    if (game_ && !behind_) {
      take_turn();
      continue;
    }
    busy_ = true;
    behind_ = false;
    ++looks_;
    game_ ? catch_up() : load(std::make_shared<Replay>(id_, context_.rulebooks));
  }
}

void LiveGame::take_turn() {
  Client& client = *turns_.front().client;
  const Request::Body& body = client.request.body;
  if (!client.connected()) {
    end_turn();
  } else if (std::holds_alternative<Command>(body)) {
    command(client);
  } else if (!fresh()) {
    behind_ = true;
  } else if (const auto* greeting = std::get_if<req::Hello>(&body)) {
    hello(client, *greeting);
  } else if (const auto* look = std::get_if<req::Peek>(&body)) {
    peek(*look);
  } else {
    send_record(context_, end_turn(), id_, commits());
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
void LiveGame::store(game::Commit commit, UnixMillis now, Stored stored) {
  busy_ = true;
  journal::Append append{id_, commits() + 1, now, std::move(commit.bytes)};
  context_.committer.append(std::move(append), [this, self = shared_from_this(), commit = std::move(commit),
                                                stored = std::move(stored)](const auto& outcome) {
    guarded([&] {
      busy_ = false;
      if (!game_) return;
      if (!outcome) return refuse(outcome.refusal());
      *outcome == journal::Appended::stored ? stored(commit) : lose_race();
    });
  });
}

void LiveGame::lose_race() {
  behind_ = true;
  if (++turns_.front().conflicts < most_conflicts) return;
  refuse({Code::busy, "The game kept changing, so that was not done. Try again."});
}

void LiveGame::command(Client& client) {
  const UnixMillis now = context_.runtime.now();
  auto decision = game_->decide(client.caller, client.request, now);
  if (!decision) {
    behind_ = !fresh();
    if (!behind_) refuse(decision.refusal());
    return;
  }
  if (!decision->commit) return end_turn()->answer(decision->answer);
  store(std::move(*decision->commit), now,
        [this, &client, now, answer = std::move(decision->answer)](const game::Commit& commit) {
          if (apply(commit, &client)) {
            ++context_.tally.public_commands;
            context_.tally.public_command_millis += std::max<UnixMillis>(0, context_.runtime.now() - now);
          }
          if (!game_) return;
          const auto sender = end_turn();
          sender->answer(answer);
          if (game_->still_seated(sender->caller)) return;
          room_.close_unseated(*game_);
          room_.show_presence(*game_);
        });
}

bool LiveGame::apply(const game::Commit& commit, const Client* sender) {
  const auto applied = apply_stored(*game_, id_, commit);
  if (!applied) {
    abandon(applied.refusal());
    return false;
  }
  if (applied->views_may_differ) room_.close_unseated(*game_, sender);
  room_.show(*game_, *applied);
  return std::any_of(applied->entries.begin(), applied->entries.end(),
                     [](const game::Entry& entry) { return entry.audience.is_public(); });
}

void LiveGame::peek(const req::Peek& peek) {
  const auto members = game_->peek(peek);
  members ? end_turn()->answer(*members) : refuse(members.refusal());
}

void LiveGame::hello(Client& client, const req::Hello& hello) {
  const UnixMillis now = context_.runtime.now();
  auto admission = game_->admit(hello, now);
  if (!admission) return refuse(admission.refusal());
  if (client.game && client.caller.seat != admission->caller.seat) return refuse(one_seat_only());
  if (!client.game) {
    if (const auto full = room_.check_space(admission->caller.seat, context_.settings)) return refuse(*full);
  }
  if (!admission->commit) return seat(admission->caller, nullptr);
  store(std::move(*admission->commit), now,
        [this, caller = std::move(admission->caller)](const game::Commit& commit) { seat(caller, &commit); });
}

// He enters before his commit is applied, so that the others get his name and his presence in one view.
void LiveGame::seat(const game::Caller& caller, const game::Commit* commit) {
  const auto client = turns_.front().client;
  client->caller = caller;
  if (client->connected() && std::exchange(client->game, this) == nullptr) room_.enter(client);
  context_.presence_due.insert(id_);
  if (commit) apply(*commit, client.get());
  if (!game_) return;
  room_.show_presence(*game_);
  end_turn();
  if (client->connected()) send_history(client);
}

void LiveGame::send_history(const std::shared_ptr<Client>& client) {
  const int after = std::get<req::Hello>(client->request.body).after.value_or(0);
  if (after >= game_->entries(client->caller.seat)) return welcome(*client, std::string());
  // A client that is still connected is still in the room, so the game is still here.
  const auto done = [this, joiner = client.get()](const Result<std::string>& entries) {
    guarded([&] { welcome(*joiner, entries); });
  };
  const auto rejoin = std::make_shared<Rejoin>(context_, client, id_, after, done);
  room_.hold_for(*client, rejoin);
  rejoin->start(commits());
}

void LiveGame::welcome(Client& client, const Result<std::string>& entries) {
  if (!entries) {
    // It may have had some of the pages, so it must start again.
    client.refuse(entries.refusal());
    return client.close(entries.refusal());
  }
  room_.follow(client, *game_, *entries);
  client.answer(context_.with_public_url(
      fmt::format(R"({{"game":"{}","seat":"{}"}})", id_, name_of(client.caller.seat))));
}

void LiveGame::load(const std::shared_ptr<Replay>& replay) {
  ask(
      context_.runtime.reader,
      [replay](journal::Store& store) { return replay->step(store, Replay::to_the_end); },
      [this, self = shared_from_this(), replay](const Result<Replay::Page>& page) {
        if (page && !page->last) return load(replay);
        guarded([&] {
          busy_ = false;
          if (!page) return abandon(page.refusal());
          game_.emplace(std::move(replay->game()));
          last_look_ = looks_;
        });
      });
}

void LiveGame::catch_up() {
  ask(
      context_.runtime.reader,
      [id = id_, known = commits()](journal::Store& store) { return read_news(store, id, known); },
      [this, self = shared_from_this()](const Result<News>& news) { guarded([&] { take_news(news); }); });
}

Result<LiveGame::News> LiveGame::read_news(journal::Store& store, const std::string& id,
                                           std::uint64_t known) {
  const std::uint64_t head = store.heads({&id, 1}).front().sequence;
  if (head == 0) return no_such_game();
  if (head < known) return Refusal{Code::stale, "The host has put this game back to an earlier state."};
  News news;
  if (head == known) return news;
  auto stored = read_stored(store, id, known, page_commits);
  if (!stored) return stored.refusal();
  for (std::string& bytes : *stored) {
    auto commit = game::read_commit(std::move(bytes));
    if (!commit) return unreadable(id, known + news.commits.size() + 1, commit.refusal().message);
    news.commits.push_back(std::move(*commit));
  }
  if (news.commits.empty()) return unreadable(id, known + 1, "Its journal is damaged: a commit is missing.");
  news.more = known + news.commits.size() < head;
  return news;
}

void LiveGame::take_news(const Result<News>& news) {
  busy_ = false;
  if (!game_) return;
  // What could not be read now is found by a later poll, or by the conflict that it causes.
  if (!news) return news.refusal().code == Code::busy ? refuse_all(news.refusal()) : abandon(news.refusal());
  for (const game::Commit& commit : news->commits) {
    if (game_) apply(commit, nullptr);
  }
  behind_ = behind_ || news->more;
  if (!news->more) last_look_ = looks_;
}

void LiveGame::refuse_all(const Refusal& refusal) {
  while (!turns_.empty()) refuse(refusal);
}

void LiveGame::abandon(const Refusal& why) {
  if (why.code == Code::forbidden || why.code == Code::bad_request) ++context_.tally.unreadable_games;
  refuse_all(why);
  room_.close_all(why);
  game_.reset();
}

}  // namespace tessera::app
