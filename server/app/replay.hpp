// Reads a game's stored commits a page at a time, and builds the game again from them. It runs on a worker.
#pragma once

#include <limits>
#include <map>
#include <mutex>

#include "server/app/stored_bytes.hpp"
#include "server/game/game.hpp"
#include "server/journal/store.hpp"

namespace tessera::app {

// Small enough that one job keeps the others waiting for a few milliseconds at most.
inline constexpr std::size_t page_bytes = 64 * 1024;

// A game or a log is long past this, and is read in the background.
inline constexpr std::size_t long_game_bytes = 1024 * 1024;

inline constexpr std::uint64_t to_the_end = std::numeric_limits<std::uint64_t>::max();

Refusal no_such_game();

// Names the game, for the player and in the host's log. `why` must hold no secret.
Refusal unreadable(const std::string& game, std::uint64_t sequence, std::string_view why);

template <class Commit>
struct CommitPage {
  std::vector<Commit> commits;
  bool last = false;
};

// The commits after number `after`, and no further than `until`. Damage is a refusal that names the game.
Result<CommitPage<std::string>> read_page(journal::Store& store, const std::string& id, std::uint64_t after,
                                          std::uint64_t until);

// How far a game in memory has followed its journal.
struct Progress {
  std::uint64_t commits = 0;
  std::size_t bytes = 0;
  std::size_t last_hash = 0;
};

// What follows. It is refused as `stale` if the journal no longer has the commit that it would follow.
Result<CommitPage<game::Commit>> read_news(journal::Store& store, const std::string& id,
                                           const Progress& known);

// Each rulebook is read once, however many games use it.
class Rulebooks {
 public:
  explicit Rulebooks(const rulebooks::Shelf& shelf);

  Result<rulebooks::Edition> find(journal::Store& store, const std::string& digest);

 private:
  std::mutex mutex_;
  std::map<std::string, rulebooks::Edition> by_digest_;
};

class Replay {
 public:
  Replay(std::string id, Rulebooks& rulebooks) : id_(std::move(id)), rulebooks_(rulebooks) {}

  // Applies a page of commits. True if that was the last.
  Result<bool> step(journal::Store& store);

  // Changes the game, or says that the commit does not fit it.
  Result<std::vector<game::Entry>> apply(const game::Commit& commit);

  // Once a step has succeeded.
  const game::Game& game() const { return *game_; }
  void draw_on(std::shared_ptr<game::Reserve> reserve) { game_->draw_on(std::move(reserve)); }
  const Progress& progress() const { return progress_; }
  const StoredBytes& stored_bytes() const { return stored_bytes_; }

 private:
  Objection begin(journal::Store& store, const game::Commit& first);

  std::string id_;
  Rulebooks& rulebooks_;
  std::optional<game::Game> game_;
  Progress progress_;
  StoredBytes stored_bytes_;
};

}  // namespace tessera::app
