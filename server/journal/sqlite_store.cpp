// The Store in one SQLite file.
//
// An index of commits by game would dirty a page for every game in a group commit. So commits only ever go on
// the end of one table, each pointing at its game's previous one. A game's row points at its last commit, and
// a milestone at every 64th, so that a page of a long game is read without walking all that follows it.
#include <fmt/core.h>

#include <algorithm>
#include <cerrno>
#include <cstdlib>
#include <filesystem>

#include "server/journal/files.hpp"
#include "server/journal/integrity.hpp"
#include "server/journal/sqlite_database.hpp"
#include "server/journal/sqlite_erasure.hpp"
#include "server/journal/sqlite_schema.hpp"
#include "server/journal/store.hpp"

namespace tessera::journal {
namespace sqlite {
namespace {

using Access = Database::Access;

constexpr std::int64_t milestone_interval = 64;

// A commit, and where it lies in the table.
struct Position {
  std::int64_t sequence = 0;
  std::int64_t place = 0;
};

struct GameRow {
  std::int64_t number = 0;  // 0 if there is no such game.
  UnixMillis time = 0;
  Position last;
};

class SqliteStore final : public Store {
 public:
  SqliteStore(const std::string& file, Use use)
      : db_(file, use == Use::read_backup ? Access::read : Access::write) {
    const bool serving = use == Use::serve && !db_.read_only();
    if (serving) db_.share();
    const Turn turn(db_);
    set_up(db_, use);
    version_ = db_.number("PRAGMA data_version");
    hinted_ = last_place();
    if (!serving) return;
    if (const std::int64_t lost = db_.witness()->last_place() - hinted_; lost > 0)
      note(lost_commits_note, std::to_string(lost + std::atoll(noted(lost_commits_note).c_str())));
    db_.witness()->saw(hinted_);
  }

  std::vector<Appended> append(std::span<const Append> batch) override {
    std::vector<Appended> outcomes;
    outcomes.reserve(batch.size());
    // The connection that appends reads the games' rows again and again.
    if (!stamped_) db_.script("PRAGMA cache_size = -256");
    Transaction transaction(db_, Access::write);
    if (!stamped_) stamp_format(db_);
    for (const Append& one : batch) outcomes.push_back(append_one(one));
    commit(transaction);
    stamped_ = true;
    return outcomes;
  }

  std::vector<std::string> read(const std::string& game, std::uint64_t after, std::size_t limit,
                                std::size_t most_bytes) override {
    const Transaction snapshot(db_, Access::read);
    const GameRow row = find(game);
    const auto stored = static_cast<std::uint64_t>(row.last.sequence);
    if (after >= stored) return {};
    const auto first = static_cast<std::int64_t>(after) + 1;
    const auto last = static_cast<std::int64_t>(after + std::min<std::uint64_t>(limit, stored - after));

    std::vector<Position> wanted;  // Last first.
    for (Position at = at_or_after(row, last); at.sequence >= first; --at.sequence) {
      if (at.sequence <= last) wanted.push_back(at);
      at.place = db_.number("SELECT previous FROM commits WHERE place = ?", at.place);
    }
    std::vector<std::string> commits;
    for (std::size_t bytes = 0; !wanted.empty() && (commits.empty() || bytes < most_bytes);
         wanted.pop_back()) {
      const Position at = wanted.back();
      Rows rows = db_.query("SELECT checksum, bytes FROM commits WHERE place = ?", at.place);
      if (!rows.next() || rows.number(0) != checksum(game, at.sequence, commits.emplace_back(rows.text(1))))
        throw damaged_commit(at.sequence);
      bytes += commits.back().size();
    }
    return commits;
  }

  std::vector<Head> heads(std::span<const std::string> games) override {
    std::vector<Head> found;
    found.reserve(games.size());
    const Transaction snapshot(db_, Access::read);
    for (const std::string& game : games) {
      const GameRow row = find(game);
      found.push_back({game, static_cast<std::uint64_t>(row.last.sequence), row.time});
    }
    return found;
  }

  // SQLite's data version moves only when another connection has written.
  std::vector<std::string> changed() override {
    const Transaction snapshot(db_, Access::read);
    const std::int64_t end = last_place();
    const std::int64_t version = db_.number("PRAGMA data_version");
    std::vector<std::string> games;
    if (version != version_)
      games = column(db_.query("SELECT DISTINCT game FROM commits WHERE place > ?", hinted_));
    version_ = version;
    hinted_ = end;
    return games;
  }

  std::vector<Head> list(const std::string& after, std::size_t limit) override {
    std::vector<Head> found;
    Rows rows = db_.query("SELECT id, sequence, time FROM games WHERE id > ? ORDER BY id", after);
    while (found.size() < limit && rows.next())
      found.push_back({rows.text(0), static_cast<std::uint64_t>(rows.number(1)), rows.number(2)});
    return found;
  }

  bool erase(const std::string& game) override {
    make_room_to_erase(db_);
    Transaction transaction(db_, Access::write);
    const GameRow row = find(game);
    if (row.number == 0) return false;
    // An empty commit 0 tells `changed`, and keeps SQLite from giving out the freed places again.
    db_.run("INSERT INTO commits VALUES (NULL, ?, 0, 0, 0, '')", game);
    db_.run("INSERT INTO erasures VALUES (?, ?, ?, ?)", db_.last_row(), game, row.last.sequence,
            row.last.place);
    db_.run("DELETE FROM milestones WHERE game = ?", row.number);
    db_.run("DELETE FROM games WHERE number = ?", row.number);
    wipe_some(db_);
    commit(transaction);
    return true;
  }

  bool scrub() override { return scrub_some(db_); }

  std::optional<Space> space() override {
    db_.check_in_place();
    Space disk = space_beside(db_.file());
    disk.free = std::max<std::uint64_t>(disk.free, db_.unused_bytes());
    return disk;
  }

  void verify() override {
    if (column(db_.query("PRAGMA integrity_check(1)")) == std::vector<std::string>{"ok"}) return;
    throw StoreError(StoreError::Kind::damaged,
                     "The database is damaged, and games may be missing from it. Restore a backup into a new "
                     "data folder.");
  }

  void note(const std::string& name, const std::string& value) override {
    Transaction transaction(db_, Access::write);
    db_.run("REPLACE INTO notes VALUES (?, ?)", name, value);
    transaction.commit();
  }

  std::string noted(const std::string& name) override {
    Rows rows = db_.query("SELECT value FROM notes WHERE name = ?", name);
    return rows.next() ? rows.text(0) : "";
  }

  void keep_rulebook(const std::string& digest, const std::string& document) override {
    Transaction transaction(db_, Access::write);
    db_.run("INSERT OR IGNORE INTO rulebooks VALUES (?, ?)", digest, document);
    transaction.commit();
  }

  std::optional<std::string> rulebook(const std::string& digest) override {
    Rows rows = db_.query("SELECT document FROM rulebooks WHERE digest = ?", digest);
    return rows.next() ? std::optional(rows.text(0)) : std::nullopt;
  }

  std::vector<std::string> rulebook_digests() override {
    return column(db_.query("SELECT digest FROM rulebooks ORDER BY digest"));
  }

 private:
  static std::vector<std::string> column(Rows rows) {
    std::vector<std::string> texts;
    while (rows.next()) texts.push_back(rows.text(0));
    return texts;
  }

  std::int64_t last_place() { return db_.number("SELECT max(place) FROM commits"); }

  void commit(Transaction& transaction) {
    const std::int64_t place = last_place();
    transaction.commit();
    if (db_.witness()) db_.witness()->saw(place);
  }

  GameRow find(const std::string& game) {
    Rows rows = db_.query("SELECT number, time, sequence, last FROM games WHERE id = ?", game);
    if (!rows.next()) return {};
    return {rows.number(0), rows.number(1), {rows.number(2), rows.number(3)}};
  }

  Position at_or_after(const GameRow& row, std::int64_t sequence) {
    Rows rows = db_.query(
        "SELECT sequence, place FROM milestones WHERE game = ? AND sequence >= ? ORDER BY sequence LIMIT 1",
        row.number, sequence);
    return rows.next() ? Position{rows.number(0), rows.number(1)} : row.last;
  }

  Appended append_one(const Append& one) {
    const GameRow row = find(one.game);
    const auto sequence = static_cast<std::int64_t>(one.sequence);
    if (sequence != row.last.sequence + 1) return Appended::conflict;

    db_.run("INSERT INTO commits VALUES (NULL, ?, ?, ?, ?, ?)", one.game, sequence, row.last.place,
            checksum(one.game, one.sequence, one.bytes), one.bytes);
    const std::int64_t place = db_.last_row();
    if (row.number == 0) {
      db_.run("INSERT INTO games VALUES (NULL, ?, 1, ?, ?)", one.game, one.time, place);
    } else {
      db_.run("UPDATE games SET sequence = ?, time = ?, last = ? WHERE number = ?", sequence,
              std::max(one.time, row.time), place, row.number);
    }
    if (sequence % milestone_interval == 0)
      db_.run("INSERT INTO milestones VALUES (?, ?, ?)", row.number, sequence, place);
    return Appended::stored;
  }

  Database db_;
  bool stamped_ = false;
  std::int64_t version_ = 0;
  std::int64_t hinted_ = 0;  // The last place that `changed` has accounted for.
};

std::unique_ptr<Store> open_file(const std::string& file, Use use) {
  try {
    return std::make_unique<SqliteStore>(file, use);
  } catch (const StoreError& error) {
    throw StoreError(error.kind(), fmt::format("{}: {}", file, error.what()));
  }
}

}  // namespace
}  // namespace sqlite

std::string sqlite_file(const std::string& folder) {
  return std::filesystem::path(full_path(folder)) / "tessera.db";
}

std::unique_ptr<Store> open_sqlite(const std::string& folder) {
  const std::string file = sqlite_file(folder);
  create_private_folder(folder);
  // The journal holds every secret, and SQLite gives its other files the mode of this one.
  create_private_file(file);
  auto store = sqlite::open_file(file, sqlite::Use::serve);
  sqlite::keep_reserve(file);
  return store;
}

std::unique_ptr<Store> open_sqlite_as_host(const std::string& folder) {
  try {
    return open_sqlite(folder);
  } catch (const StoreError& error) {
    if (error.kind() != StoreError::Kind::full || !sqlite::release_reserve(sqlite_file(folder))) throw;
  }
  return open_sqlite(folder);
}

std::unique_ptr<Store> create_backup(const std::string& file) {
  if (!create_private_file(file) && std::filesystem::file_size(file) > 0) cannot_create(file, EEXIST);
  return sqlite::open_file(file, sqlite::Use::write_backup);
}

std::unique_ptr<Store> open_backup(const std::string& file) {
  return sqlite::open_file(file, sqlite::Use::read_backup);
}

}  // namespace tessera::journal
