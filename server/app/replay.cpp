#include "server/app/replay.hpp"

#include <spdlog/spdlog.h>

#include <algorithm>

namespace tessera::app {
namespace {

constexpr std::size_t page_commits = 128;

Refusal put_back() { return {Code::stale, "The host has put this game back to an earlier state."}; }

}  // namespace

Refusal no_such_game() {
  return {Code::unauthorized,
          "This server has no game for this link. Check that the link was copied whole. If it was, ask the "
          "host: the server may have been started on other data.",
          "invite"};
}

Refusal unreadable(const std::string& game, std::uint64_t sequence, std::string_view why) {
  spdlog::error("Game {} cannot be opened, at or after commit {}. {}", game, sequence, why);
  return {Code::forbidden, fmt::format("Game {} cannot be opened. {} Please tell the host.", game, why)};
}

Result<CommitPage<std::string>> read_page(journal::Store& store, const std::string& id, std::uint64_t after,
                                          std::uint64_t until) {
  // Only the head tells the end of a journal from a hole in it.
  const std::uint64_t head = store.heads({&id, 1}).front().sequence;
  if (head == 0) return no_such_game();
  const std::uint64_t end = until == to_the_end ? head : until;
  if (head < end || head < after) return put_back();
  if (after == end) return CommitPage<std::string>{{}, true};
  try {
    auto commits = store.read(id, after, std::min<std::uint64_t>(page_commits, end - after), page_bytes);
    if (commits.empty()) return unreadable(id, after + 1, "Its journal is damaged: a commit is missing.");
    const bool last = after + commits.size() == end;
    return CommitPage<std::string>{std::move(commits), last};
  } catch (const journal::StoreError& error) {
    if (error.kind() != journal::StoreError::Kind::damaged) throw;
    return unreadable(id, after + 1, error.what());
  }
}

Result<CommitPage<game::Commit>> read_news(journal::Store& store, const std::string& id,
                                           const Progress& known) {
  auto page = read_page(store, id, known.commits, to_the_end);
  if (!page) return page.refusal();
  if (known.commits != 0) {
    auto joint = read_page(store, id, known.commits - 1, known.commits);
    if (!joint) return joint.refusal();
    if (game::Commit{std::move(joint->commits.front())}.hash != known.last_hash) return put_back();
  }
  CommitPage<game::Commit> news{{}, page->last};
  for (std::string& bytes : page->commits) {
    auto commit = game::read_commit(std::move(bytes));
    if (!commit) return unreadable(id, known.commits + news.commits.size() + 1, commit.refusal().message);
    news.commits.push_back(std::move(*commit));
  }
  return news;
}

Rulebooks::Rulebooks(const rulebooks::Shelf& shelf) {
  for (const auto& edition : shelf.editions()) by_digest_[edition.rulebook->digest] = edition;
}

Result<rulebooks::Edition> Rulebooks::find(journal::Store& store, const std::string& digest) {
  const std::lock_guard lock(mutex_);
  if (const auto known = by_digest_.find(digest); known != by_digest_.end()) return known->second;
  auto document = store.rulebook(digest);
  if (!document) return Refusal{Code::bad_request, "The store is damaged: its rulebook is missing."};
  const auto edition = rulebooks::reopen(std::move(*document));
  if (!edition) return edition.refusal();
  if (edition->rulebook->digest != digest) return Refusal{Code::bad_request, "Its rulebook is damaged."};
  return by_digest_[digest] = *edition;
}

Result<bool> Replay::step(journal::Store& store) {
  const auto news = read_news(store, id_, progress_);
  if (!news) return news.refusal();
  for (const game::Commit& commit : news->commits) {
    if (const auto fault = game_ ? Objection() : begin(store, commit))
      return unreadable(id_, 1, fault->message);
    if (const auto applied = apply(commit); !applied) return applied.refusal();
  }
  return news->last;
}

Result<std::vector<game::Entry>> Replay::apply(const game::Commit& commit) {
  try {
    auto entries = game_->apply(commit);
    progress_ = {game_->commits(), progress_.bytes + commit.size, commit.hash};
    stored_bytes_.count(commit);
    return entries;
  } catch (const std::exception&) {
    return unreadable(id_, progress_.commits + 1,
                      "Its journal is damaged: a commit does not fit those before it.");
  }
}

Objection Replay::begin(journal::Store& store, const game::Commit& first) {
  const auto digest = game::rulebook_digest(first);
  if (!digest) return digest.refusal();
  const auto edition = rulebooks_.find(store, *digest);
  if (!edition) return edition.refusal();
  const auto rulebook = game::rulebook_of(first, *edition);
  if (!rulebook) return rulebook.refusal();
  game_.emplace(*rulebook);
  return std::nullopt;
}

}  // namespace tessera::app
