// Statements, transactions and error messages for SQLite.
#include "server/journal/sqlite_database.hpp"

#include <fmt/core.h>
#include <sqlite3.h>

#include <cerrno>
#include <chrono>
#include <system_error>
#include <thread>

#include "server/journal/files.hpp"
#include "server/journal/store.hpp"

namespace tessera::journal::sqlite {
namespace {

constexpr int growth_bytes = 256 << 10;

// SQLite's own handler backs off to a tenth of a second, and so can miss every gap in a busy server's writes.
int wait_for_lock(void* /*context*/, int tries) {
  constexpr int patience_ms = 5000;
  if (tries >= patience_ms) return 0;
  std::this_thread::sleep_for(std::chrono::milliseconds(1));
  return 1;
}

std::string_view advice(int code) {
  switch (code) {
    case SQLITE_BUSY:
      return " Another program is holding it.";
    case SQLITE_CORRUPT:
      return " Restore a backup into a new data folder.";
    case SQLITE_CANTOPEN:
    case SQLITE_READONLY:
      return " Check that it exists, that this user owns it and its folder, and that its disk can be "
             "written.";
    default:
      return "";
  }
}

StoreError cannot_use(StoreError::Kind kind, std::string_view why, std::string_view way_out = "") {
  return {kind, fmt::format("Cannot use the database: {}.{}", why, way_out)};
}

}  // namespace

Rows::~Rows() { sqlite3_reset(statement_); }

bool Rows::next() {
  const int outcome = sqlite3_step(statement_);
  if (outcome != SQLITE_ROW && outcome != SQLITE_DONE) database_.fail();
  return outcome == SQLITE_ROW;
}

std::int64_t Rows::number(int column) const { return sqlite3_column_int64(statement_, column); }

std::string Rows::text(int column) const {
  const auto* bytes = static_cast<const char*>(sqlite3_column_blob(statement_, column));
  return bytes == nullptr ? std::string() : std::string(bytes, sqlite3_column_bytes(statement_, column));
}

void Rows::bind(std::int64_t value) {
  if (sqlite3_bind_int64(statement_, ++bound_, value) != SQLITE_OK) database_.fail();
}

void Rows::bind(std::string_view value) {
  const char* bytes = value.empty() ? "" : value.data();  // A null pointer would bind NULL.
  if (sqlite3_bind_text64(statement_, ++bound_, bytes, value.size(), SQLITE_STATIC, SQLITE_UTF8) != SQLITE_OK)
    database_.fail();
}

Database::Database(std::string file, Access access)
    : file_(std::move(file)), handle_(nullptr, sqlite3_close) {
  // Counting its memory, which nobody reads, would take a lock for each allocation.
  [[maybe_unused]] static const int once = sqlite3_config(SQLITE_CONFIG_MEMSTATUS, 0);
  const int mode = access == Access::write ? SQLITE_OPEN_READWRITE : SQLITE_OPEN_READONLY;
  // Some builds take a name that begins with "file:" for a URI.
  const std::string path = file_.starts_with('/') ? file_ : "./" + file_;
  sqlite3* handle = nullptr;
  const int outcome = sqlite3_open_v2(path.c_str(), &handle, mode | SQLITE_OPEN_NOMUTEX, nullptr);
  handle_.reset(handle);
  if (outcome != SQLITE_OK) fail();
  sqlite3_busy_handler(handle, wait_for_lock, nullptr);
}

Database::~Database() {
  for (const auto& statement : statements_) sqlite3_finalize(statement.second);
}

void Database::script(const std::string& sql) {
  if (sqlite3_exec(handle_.get(), sql.c_str(), nullptr, nullptr, nullptr) != SQLITE_OK) fail();
}

std::int64_t Database::last_row() const { return sqlite3_last_insert_rowid(handle_.get()); }

// Kept, because SQLite compiles this pragma again each time.
std::int64_t Database::page_bytes() {
  if (page_bytes_ == 0) page_bytes_ = number("PRAGMA page_size");
  return page_bytes_;
}

std::int64_t Database::bytes() { return number("PRAGMA page_count") * page_bytes(); }

std::int64_t Database::unused_bytes() { return number("PRAGMA freelist_count") * page_bytes(); }

bool Database::read_only() const { return sqlite3_db_readonly(handle_.get(), "main") == 1; }

void Database::use_write_ahead_log() {
  {
    // Where it cannot switch, SQLite reports no error, only the mode that it has kept.
    Rows mode = query("PRAGMA journal_mode = WAL");
    if (!mode.next() || mode.text(0) != "wal" || mode.next())
      throw cannot_use(StoreError::Kind::failed, "its file system does not allow a write-ahead log",
                       " Put the data folder on a local disk.");
  }
  grow_by(growth_bytes);
  bytes();  // The first read opens the log.
  file_identity_ = identity_of(file_);
  log_identity_ = identity_of(file_ + "-wal");
}

void Database::checkpoint() {
  const Turn turn(*this);
  if (sqlite3_wal_checkpoint_v2(handle_.get(), "main", SQLITE_CHECKPOINT_RESTART, nullptr, nullptr) !=
      SQLITE_OK)
    fail();
}

void Database::trim() {
  const Turn turn(*this);
  checkpoint();
  // A checkpoint cuts the file only if it has something to move, and only to a whole step of growth.
  script(fmt::format("PRAGMA user_version = {}", number("PRAGMA user_version")));
  grow_by(0);
  const int outcome =
      sqlite3_wal_checkpoint_v2(handle_.get(), "main", SQLITE_CHECKPOINT_TRUNCATE, nullptr, nullptr);
  grow_by(growth_bytes);
  if (outcome != SQLITE_OK)
    throw cannot_use(StoreError::Kind::failed, sqlite3_errstr(outcome), advice(outcome));
}

void Database::grow_by(int bytes) {
  sqlite3_file_control(handle_.get(), "main", SQLITE_FCNTL_CHUNK_SIZE, &bytes);
}

// A log that the file has no room for could never be emptied, and then not even a deletion could be written.
void Database::make_room_for_checkpoint() {
  if (log_identity_ == 0) return;
  sqlite3_int64 size = bytes();
  if (sqlite3_file_control(handle_.get(), "main", SQLITE_FCNTL_SIZE_HINT, &size) != SQLITE_OK)
    throw cannot_use(StoreError::Kind::full, disk_is_full);
}

void Database::check_in_place() const {
  if (log_identity_ == 0 ||
      (identity_of(file_) == file_identity_ && identity_of(file_ + "-wal") == log_identity_))
    return;
  throw cannot_use(StoreError::Kind::failed, "its files have been removed or replaced",
                   " Move the data folder back, or stop the server and restore a backup.");
}

void Database::fail() const {
  const int code = sqlite3_errcode(handle_.get());
  // SQLite calls a quota, a size limit or a lack of room for its own files an I/O error.
  const int cause = code == SQLITE_IOERR || code == SQLITE_CANTOPEN ? errno : 0;
  if (code == SQLITE_FULL || means_no_room(cause)) throw cannot_use(StoreError::Kind::full, disk_is_full);
  std::string why = sqlite3_errmsg(handle_.get());
  if (cause != 0) why += fmt::format(" ({})", std::generic_category().message(cause));
  throw cannot_use(code == SQLITE_CORRUPT ? StoreError::Kind::damaged : StoreError::Kind::failed, why,
                   advice(code));
}

sqlite3_stmt* Database::prepared(const char* sql) {
  sqlite3_stmt*& statement = statements_[sql];
  if (statement == nullptr &&
      sqlite3_prepare_v3(handle_.get(), sql, -1, SQLITE_PREPARE_PERSISTENT, &statement, nullptr) != SQLITE_OK)
    fail();
  return statement;
}

Turn::Turn(Database& database) : database_(database) {
  for (int tries = 0; database_.turns_ == 0 && database_.witness_ && !database_.witness_->try_lock();
       ++tries) {
    if (wait_for_lock(nullptr, tries) == 0)
      throw cannot_use(StoreError::Kind::failed, "it is locked", advice(SQLITE_BUSY));
  }
  ++database_.turns_;
}

Turn::~Turn() {
  if (--database_.turns_ == 0 && database_.witness_) database_.witness_->unlock();
}

Transaction::Transaction(Database& database, Database::Access access) : database_(database) {
  if (access == Database::Access::write) turn_.emplace(database_);
  database_.run(access == Database::Access::write ? "BEGIN IMMEDIATE" : "BEGIN");
}

Transaction::~Transaction() {
  sqlite3* handle = database_.handle_.get();
  if (sqlite3_get_autocommit(handle) == 0) sqlite3_exec(handle, "ROLLBACK", nullptr, nullptr, nullptr);
}

void Transaction::commit() {
  database_.check_in_place();
  database_.make_room_for_checkpoint();
  try {
    database_.run("COMMIT");
  } catch (const StoreError& error) {
    // The log may hold the whole transaction even though flushing it failed.
    if (sqlite3_extended_errcode(database_.handle_.get()) == SQLITE_IOERR_FSYNC)
      throw StoreError(StoreError::Kind::uncertain, error.what());
    throw;
  }
}

}  // namespace tessera::journal::sqlite
