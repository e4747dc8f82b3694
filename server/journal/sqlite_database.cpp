// Statements, transactions and error messages for SQLite.
#include "server/journal/sqlite_database.hpp"

#include <fmt/core.h>
#include <sqlite3.h>

#include <chrono>
#include <thread>

#include "server/journal/store.hpp"

namespace tessera::journal::sqlite {
namespace {

// SQLite's own handler backs off to a tenth of a second, and so can miss every gap in a busy server's writes.
int wait_for_lock(void* /*context*/, int tries) {
  constexpr int patience_ms = 5000;
  if (tries >= patience_ms) return 0;
  std::this_thread::sleep_for(std::chrono::milliseconds(1));
  return 1;
}

std::string_view advice(int code) {
  switch (code) {
    case SQLITE_FULL:
      return " Free some space on that disk.";
    case SQLITE_BUSY:
      return " Another program is holding it.";
    case SQLITE_CORRUPT:
      return " Restore a backup into a new data folder.";
    case SQLITE_CANTOPEN:
    case SQLITE_READONLY:
      return " Check that it exists and that this user owns it and its folder.";
    default:
      return "";
  }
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

// This switch can report a lock without calling the busy handler, when two programs make it at once.
void Database::use_write_ahead_log() {
  for (int tries = 0;; ++tries) {
    const int outcome = sqlite3_exec(handle_.get(), "PRAGMA journal_mode = WAL", nullptr, nullptr, nullptr);
    if (outcome == SQLITE_OK) return;
    if (outcome != SQLITE_BUSY || wait_for_lock(nullptr, tries) == 0) fail();
  }
}

std::int64_t Database::last_row() const { return sqlite3_last_insert_rowid(handle_.get()); }

void Database::fail() const {
  const int code = sqlite3_errcode(handle_.get());
  auto kind = StoreError::Kind::failed;
  // SQLite calls a quota or a size limit an I/O error.
  const int cause = code == SQLITE_IOERR ? errno : 0;
  if (code == SQLITE_FULL || cause == EDQUOT || cause == EFBIG) kind = StoreError::Kind::full;
  if (code == SQLITE_CORRUPT) kind = StoreError::Kind::damaged;
  throw StoreError(kind,
                   fmt::format("Cannot use {}: {}.{}", file_, sqlite3_errmsg(handle_.get()), advice(code)));
}

sqlite3_stmt* Database::prepared(const char* sql) {
  sqlite3_stmt*& statement = statements_[sql];
  if (statement == nullptr &&
      sqlite3_prepare_v3(handle_.get(), sql, -1, SQLITE_PREPARE_PERSISTENT, &statement, nullptr) != SQLITE_OK)
    fail();
  return statement;
}

Transaction::Transaction(Database& database, Database::Access access) : database_(database) {
  database_.run(access == Database::Access::write ? "BEGIN IMMEDIATE" : "BEGIN");
}

Transaction::~Transaction() {
  sqlite3* handle = database_.handle_.get();
  if (sqlite3_get_autocommit(handle) == 0) sqlite3_exec(handle, "ROLLBACK", nullptr, nullptr, nullptr);
}

void Transaction::commit() {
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
