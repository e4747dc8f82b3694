// Talks to PostgreSQL in libpq's pipeline mode, so that no call waits without a deadline.
#include "server/journal/postgres_connection.hpp"

#include <fmt/core.h>
#include <libpq-fe.h>
#include <poll.h>

#include <array>
#include <cerrno>

#include "server/journal/store.hpp"

namespace tessera::journal::postgres {
namespace {

using Clock = std::chrono::steady_clock;
using Kind = StoreError::Kind;

// Longer than the statement timeout below: a database that can still answer says itself that it gave up.
constexpr std::chrono::seconds patience{10};
constexpr std::size_t max_notices = 100'000;
constexpr int binary = 1;

constexpr std::array session{
    "SET statement_timeout = '5s'",
    // A node that freezes in mid-write must not keep its games locked.
    "SET idle_in_transaction_session_timeout = '10s'",
    "SET default_transaction_isolation = 'read committed'",
    // A plan is kept for the session, and may have been made while the tables were empty.
    "SET enable_seqscan = off",
    "SET jit = off",
    "SELECT set_config('synchronous_commit', 'on', false) WHERE current_setting('synchronous_commit') = "
    "'off'",
    "LISTEN tessera",
};

std::string first_line(std::string_view message) {
  return std::string(message.substr(0, message.find('\n')));
}

// libpq quotes what it cannot make sense of, and that may be part of a password.
void check_url(const std::string& url) {
  PQconninfoOption* options = PQconninfoParse(url.c_str(), nullptr);
  bool sound = options != nullptr;
  for (const PQconninfoOption* option = options; sound && option->keyword != nullptr; ++option) {
    const std::string_view key = option->keyword;
    if (option->val != nullptr && (key == "host" || key == "port" || key == "dbname"))
      sound = std::string_view(option->val).find('@') == std::string_view::npos;
  }
  PQconninfoFree(options);
  if (!sound)
    throw StoreError(Kind::failed,
                     "The database URL is not of the form postgresql://USER:PASSWORD@HOST:PORT/DATABASE. In "
                     "a password, write @ as %40, / as %2F and % as %25.");
}

std::string_view error_field(const Rows& rows, int field) {
  const char* text = PQresultErrorField(rows.get(), field);
  return text == nullptr ? "" : text;
}

// Only the primary message: the detail can quote a row.
StoreError refusal(const Rows& rows) {
  const std::string_view state = error_field(rows, PG_DIAG_SQLSTATE);
  Kind kind = Kind::failed;
  if (state == "53100") kind = Kind::full;
  if (state == "XX001") kind = Kind::damaged;
  return {kind, fmt::format("PostgreSQL refused: {}.", error_field(rows, PG_DIAG_MESSAGE_PRIMARY))};
}

// For a step that changes nothing, however it ends.
template <class Step>
auto harmless(Step step) {
  try {
    return step();
  } catch (const StoreError& error) {
    if (error.kind() == Kind::uncertain) throw StoreError(Kind::failed, error.what());
    throw;
  }
}

}  // namespace

Rows::Rows(pg_result* result) : result_(result, PQclear) {}

int Rows::count() const { return PQntuples(get()); }

std::string Rows::text(int row, int column) const {
  return {PQgetvalue(get(), row, column), static_cast<std::size_t>(PQgetlength(get(), row, column))};
}

std::int64_t Rows::number(int row, int column) const {
  std::uint64_t value = 0;
  for (const char byte : text(row, column)) value = value << 8U | static_cast<unsigned char>(byte);
  return static_cast<std::int64_t>(value);
}

Connection::Connection(std::string url) : url_(std::move(url)), handle_(nullptr, PQfinish) {
  check_url(url_);
}

std::vector<Rows> Connection::write(std::span<const Statement> statements) {
  harmless([&] {
    if (!is_alive()) connect();
    for (const Statement& statement : statements) prepare(statement.sql);
  });
  for (const Statement& statement : statements) send(statement);
  return exchange();
}

Rows Connection::write(const Statement& statement) { return std::move(write({&statement, 1}).front()); }

Rows Connection::read(const Statement& statement) {
  return harmless([&] { return write(statement); });
}

std::vector<std::string> Connection::take_notices() {
  if (is_alive()) collect_notices();
  std::vector<std::string> taken(notices_.begin(), notices_.end());
  notices_.clear();
  return taken;
}

void Connection::connect() {
  // What the URL says overrides what comes before it.
  const std::array<const char*, 5> keys{"connect_timeout", "keepalives_idle", "application_name", "dbname"};
  const std::array<const char*, 5> values{"5", "30", "tessera", url_.c_str()};
  prepared_.clear();
  handle_.reset(PQconnectdbParams(keys.data(), values.data(), 1));
  PGconn* handle = handle_.get();
  if (PQstatus(handle) != CONNECTION_OK || PQsetnonblocking(handle, 1) != 0 ||
      PQenterPipelineMode(handle) != 1)
    lose(PQerrorMessage(handle));
  PQsetNoticeProcessor(
      handle, [](void*, const char*) {}, nullptr);
  for (const char* sql : session)
    if (PQsendQueryParams(handle, sql, 0, nullptr, nullptr, nullptr, nullptr, binary) != 1)
      lose(PQerrorMessage(handle));
  try {
    exchange();
  } catch (const StoreError&) {
    handle_.reset();  // Never write through a session that lacks its settings.
    throw;
  }
}

// A database that restarted has left a farewell and then the end of the stream. Finding that before a write
// spares the write from being uncertain.
bool Connection::is_alive() {
  if (handle_ && (PQconsumeInput(handle_.get()) != 1 || PQconsumeInput(handle_.get()) != 1)) handle_.reset();
  return handle_ != nullptr;
}

void Connection::prepare(const char* sql) {
  if (prepared_.contains(sql)) return;
  std::string name = fmt::format("tessera{}", prepared_.size());
  if (PQsendPrepare(handle_.get(), name.c_str(), sql, 0, nullptr) != 1) lose(PQerrorMessage(handle_.get()));
  exchange();
  prepared_.emplace(sql, std::move(name));
}

void Connection::send(const Statement& statement) {
  std::vector<const char*> values;
  std::vector<int> lengths;
  for (const std::string& value : statement.values) {
    values.push_back(value.c_str());
    lengths.push_back(static_cast<int>(value.size()));
  }
  std::vector<int> formats(values.size());
  if (statement.ends_in_bytes) formats.back() = binary;
  if (PQsendQueryPrepared(handle_.get(), prepared_.at(statement.sql).c_str(), static_cast<int>(values.size()),
                          values.data(), lengths.data(), formats.data(), binary) != 1)
    lose(PQerrorMessage(handle_.get()));
}

// Ends the transaction, and gives a result for each statement sent since the last one.
std::vector<Rows> Connection::exchange() {
  if (PQpipelineSync(handle_.get()) != 1) lose(PQerrorMessage(handle_.get()));
  std::vector<Rows> results;
  for (;;) {
    await_result(Clock::now() + patience);
    Rows rows(PQgetResult(handle_.get()));
    if (rows.get() == nullptr) continue;  // Marks the end of one statement's results.
    const ExecStatusType status = PQresultStatus(rows.get());
    if (status == PGRES_PIPELINE_SYNC) break;
    if (status == PGRES_FATAL_ERROR && error_field(rows, PG_DIAG_SEVERITY_NONLOCALIZED) != "ERROR")
      lose(PQresultErrorMessage(rows.get()));
    results.push_back(std::move(rows));
  }
  collect_notices();
  for (const Rows& rows : results)
    if (PQresultStatus(rows.get()) == PGRES_FATAL_ERROR) throw refusal(rows);
  return results;
}

void Connection::await_result(Clock::time_point deadline) {
  PGconn* handle = handle_.get();
  for (;;) {
    const int unsent = PQflush(handle);
    if (unsent < 0 || PQstatus(handle) != CONNECTION_OK) lose(PQerrorMessage(handle));
    if (PQisBusy(handle) == 0) return;
    const auto left = std::chrono::ceil<std::chrono::milliseconds>(deadline - Clock::now()).count();
    if (left <= 0) lose(fmt::format("no answer in {} seconds", patience.count()));
    pollfd socket{PQsocket(handle), static_cast<short>(unsent == 0 ? POLLIN : POLLIN | POLLOUT), 0};
    if (::poll(&socket, 1, static_cast<int>(left)) < 0 && errno != EINTR) lose("its socket failed");
    if (PQconsumeInput(handle) != 1) lose(PQerrorMessage(handle));
  }
}

void Connection::collect_notices() {
  while (PGnotify* notice = PQnotifies(handle_.get())) {
    if (notice->be_pid != PQbackendPID(handle_.get()) && notices_.size() < max_notices)
      notices_.emplace(notice->extra);
    PQfreemem(notice);
  }
}

void Connection::lose(const std::string& reason) {
  handle_.reset();
  throw StoreError(Kind::uncertain, fmt::format("Cannot reach PostgreSQL: {}", first_line(reason)));
}

}  // namespace tessera::journal::postgres
