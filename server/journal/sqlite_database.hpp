// SQLite's C interface, with ownership and with errors as StoreError.
#pragma once

#include <cstdint>
#include <memory>
#include <string>
#include <string_view>
#include <unordered_map>

struct sqlite3;
struct sqlite3_stmt;

namespace tessera::journal::sqlite {

class Database;

// One run of a statement. Text that is bound must outlive it.
class Rows {
 public:
  template <class... Values>
  Rows(const Database& database, sqlite3_stmt* statement, const Values&... values)
      : database_(database), statement_(statement) {
    (bind(values), ...);
  }
  Rows(const Rows&) = delete;
  Rows& operator=(const Rows&) = delete;
  ~Rows();

  // Moves to the first row, then to each further one.
  bool next();
  std::int64_t number(int column) const;
  std::string text(int column) const;

 private:
  void bind(std::int64_t value);
  void bind(std::string_view value);

  const Database& database_;
  sqlite3_stmt* statement_;
  int bound_ = 0;
};

class Database {
 public:
  enum class Access : std::uint8_t { read, write };

  // The file must exist.
  Database(std::string file, Access access);
  Database(const Database&) = delete;
  Database& operator=(const Database&) = delete;
  ~Database();

  // `sql` must be a literal: its address finds the prepared statement.
  template <class... Values>
  Rows query(const char* sql, const Values&... values) {
    return Rows(*this, prepared(sql), values...);
  }

  template <class... Values>
  void run(const char* sql, const Values&... values) {
    query(sql, values...).next();
  }

  // The first column of the first row, or 0.
  template <class... Values>
  std::int64_t number(const char* sql, const Values&... values) {
    Rows rows = query(sql, values...);
    return rows.next() ? rows.number(0) : 0;
  }

  void script(const std::string& sql);
  void use_write_ahead_log();
  std::int64_t last_row() const;
  const std::string& file() const { return file_; }

  [[noreturn]] void fail() const;

 private:
  friend class Transaction;

  sqlite3_stmt* prepared(const char* sql);

  std::string file_;
  std::unique_ptr<sqlite3, int (*)(sqlite3*)> handle_;
  std::unordered_map<const char*, sqlite3_stmt*> statements_;
};

// Rolls back unless committed.
class Transaction {
 public:
  Transaction(Database& database, Database::Access access);
  Transaction(const Transaction&) = delete;
  Transaction& operator=(const Transaction&) = delete;
  ~Transaction();

  void commit();

 private:
  Database& database_;
};

}  // namespace tessera::journal::sqlite
