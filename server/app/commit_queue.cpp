#include "server/app/commit_queue.hpp"

#include <algorithm>
#include <utility>

namespace tessera::app {
namespace {

using journal::Appended;
using journal::StoreError;

// After an uncertain write. Reading alone could miss a write that is still on its way, so this appends again:
// the store lets only one of the two in, and where this one loses, the bytes say to whom.
std::vector<Appended> settle(journal::Store& store, std::span<const journal::Append> appends) {
  try {
    std::vector<Appended> outcomes = store.append(appends);
    for (std::size_t i = 0; i < appends.size(); ++i) {
      if (outcomes[i] == Appended::stored) continue;
      const auto found = store.read(appends[i].game, appends[i].sequence - 1, 1);
      if (!found.empty() && found.front() == appends[i].bytes) outcomes[i] = Appended::stored;
    }
    return outcomes;
  } catch (const StoreError& error) {
    throw StoreError(StoreError::Kind::uncertain, error.what());
  }
}

std::vector<Appended> append_for_certain(journal::Store& store, std::span<const journal::Append> appends) {
  try {
    return store.append(appends);
  } catch (const StoreError& error) {
    if (error.kind() != StoreError::Kind::uncertain) throw;
  }
  return settle(store, appends);
}

Refusal refusal_for(StoreError::Kind kind) {
  switch (kind) {
    case StoreError::Kind::full:
      return {Code::busy,
              "The server's disk is full, so that was not done. The game is safe: tell the host, and try "
              "again when there is room."};
    case StoreError::Kind::uncertain:
      return {Code::busy,
              "The server lost touch with its database and cannot yet tell whether that was done. If it was, "
              "the log will show it when the database is back."};
    case StoreError::Kind::failed:
    case StoreError::Kind::damaged:
      break;
  }
  return {Code::busy, "The server could not store that, so it was not done. Try again shortly."};
}

}  // namespace

void CommitQueue::append(const std::string& address, journal::Append append, Done done,
                         std::optional<rulebooks::Edition> edition) {
  append.time = std::max(append.time, trusted_);
  const std::string line = net::line_for(address, append.bytes.size());
  waiting_.push(line, {line, std::move(append), std::move(done), std::move(edition)});
  // Deferred, so that the other requests that have already arrived share the transaction.
  if (!std::exchange(writing_, true)) runtime_.defer([this] { start(); });
}

CommitQueue::Written CommitQueue::write(journal::Store& store, const Batch& batch) {
  try {
    for (const auto& [digest, document] : batch.rulebooks) store.keep_rulebook(digest, *document);
    return {append_for_certain(store, batch.appends)};
  } catch (const StoreError& error) {
    return {refusal_for(error.kind()), error.what()};
  }
}

void CommitQueue::start() {
  constexpr std::size_t batch_bytes = std::size_t{512} * 1024;
  writing_ = !waiting_.empty();
  if (!writing_) return;
  const auto batch = std::make_shared<Batch>();
  std::vector<Waiting> senders;
  senders.reserve(waiting_.size());
  batch->appends.reserve(waiting_.size());
  for (std::size_t bytes = 0; !waiting_.empty() && bytes < batch_bytes;) {
    Waiting& next = senders.emplace_back(waiting_.pop());
    bytes += next.append.bytes.size();
    batch->appends.push_back(std::move(next.append));
    if (!next.edition || kept_digests_.contains(next.edition->rulebook->digest)) continue;
    batch->rulebooks[next.edition->rulebook->digest] = next.edition->document;
    bytes += next.edition->document->size();
  }
  ask(
      runtime_.writer, [batch](journal::Store& store) { return Result(write(store, *batch)); },
      [this, batch, senders = std::move(senders)](const Result<Written>& written) mutable {
        finish(*batch, senders,
               written ? *written
                       : Written{refusal_for(StoreError::Kind::uncertain), written.refusal().message});
      });
}

void CommitQueue::finish(const Batch& batch, std::vector<Waiting>& senders, const Written& written) {
  if (written.outcomes) {
    health_.saw_success();
    for (const auto& kept : batch.rulebooks) kept_digests_.insert(kept.first);
  } else {
    health_.saw_failure(written.error);
    ++failures_;
  }
  // Most of a transaction's cost is the same whatever its size, so the next waits for the requests in hand.
  // If several games are busy it waits a little longer, for theirs.
  constexpr UnixMillis longest_wait = 2;
  const UnixMillis wait = runtime_.after ? std::min<UnixMillis>(std::ssize(senders) - 1, longest_wait) : 0;
  const auto next = [this] { start(); };
  wait > 0 ? runtime_.after(wait, next) : runtime_.defer(next);
  for (std::size_t i = 0; i < senders.size(); ++i) {
    runtime_.in_turn(senders[i].address,
                     [done = std::move(senders[i].done),
                      outcome = written.outcomes ? Result((*written.outcomes)[i])
                                                 : written.outcomes.refusal()] { done(outcome); });
  }
}

}  // namespace tessera::app
