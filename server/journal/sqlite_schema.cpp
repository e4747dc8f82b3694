#include "server/journal/sqlite_schema.hpp"

#include <fmt/core.h>

#include "protocol/version.hpp"
#include "server/journal/integrity.hpp"

namespace tessera::journal::sqlite {
namespace {

constexpr std::int64_t application_id = 0x54455353;  // "TESS"

// Games are numbered as they come, which keeps the rows of those being played on few pages.
constexpr const char* schema = R"(
  CREATE TABLE games (number INTEGER PRIMARY KEY, id TEXT NOT NULL UNIQUE, sequence INTEGER NOT NULL,
                      time INTEGER NOT NULL, last INTEGER NOT NULL);
  CREATE TABLE commits (place INTEGER PRIMARY KEY, game TEXT NOT NULL, sequence INTEGER NOT NULL,
                        previous INTEGER NOT NULL, checksum INTEGER NOT NULL, bytes TEXT NOT NULL);
  CREATE TABLE milestones (game INTEGER, sequence INTEGER, place INTEGER NOT NULL,
                           PRIMARY KEY (game, sequence)) WITHOUT ROWID;
  CREATE TABLE rulebooks (digest TEXT PRIMARY KEY, document TEXT NOT NULL);
)";

// A file that version 1 made gains these when it is opened.
constexpr const char* later_tables = R"(
  CREATE TABLE IF NOT EXISTS erasures (tombstone INTEGER PRIMARY KEY, game TEXT NOT NULL,
                                       sequence INTEGER NOT NULL, place INTEGER NOT NULL);
  CREATE TABLE IF NOT EXISTS notes (name TEXT PRIMARY KEY, value TEXT NOT NULL);
)";

bool is_blank(Database& database, Use use) {
  const bool blank = database.number("SELECT count(*) FROM sqlite_master") == 0;
  if (blank ? use == Use::read_backup : database.number("PRAGMA application_id") != application_id)
    throw StoreError(StoreError::Kind::failed, "This is not a Tessera database. Nothing was changed.");
  check_format(database.number("PRAGMA user_version"));
  return blank;
}

}  // namespace

void set_up(Database& database, Use use) {
  const bool blank = is_blank(database, use);
  // On macOS only fullfsync reaches the disk. Another connection's write empties the cache, so a large one
  // would fill for nothing.
  database.script(
      "PRAGMA synchronous = FULL; PRAGMA fullfsync = ON; PRAGMA secure_delete = ON;"
      "PRAGMA journal_size_limit = 16777216; PRAGMA cache_size = -96");
  if (database.read_only()) return;
  if (blank) database.script("PRAGMA auto_vacuum = INCREMENTAL");
  use == Use::serve ? database.use_write_ahead_log() : database.script("PRAGMA journal_mode = MEMORY");
  if (database.number("SELECT count(*) FROM sqlite_master WHERE name = 'notes'") > 0) return;

  Transaction transaction(database, Database::Access::write);
  if (blank)
    database.script(fmt::format("{} PRAGMA application_id = {}; PRAGMA user_version = {}", schema,
                                application_id, journal_format));
  database.script(later_tables);
  transaction.commit();
}

void stamp_format(Database& database) {
  if (database.number("PRAGMA user_version") < journal_format)
    database.script(fmt::format("PRAGMA user_version = {}", journal_format));
}

}  // namespace tessera::journal::sqlite
