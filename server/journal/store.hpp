// Where commits are kept. A store knows nothing of what they mean.
//
// Appending at an expected sequence number is all the agreement that several nodes need: the key settles a
// race, and the loser reads what it missed and decides again. Calls block, and one thread at a time uses a
// Store; open a second one for a second thread.
#pragma once

#include <cstdint>
#include <memory>
#include <optional>
#include <span>
#include <stdexcept>
#include <string>
#include <vector>

#include "protocol/time.hpp"

namespace tessera::journal {

// The store cannot be reached, or cannot write. A later call may succeed: a Store reconnects by itself.
class StoreError : public std::runtime_error {
 public:
  enum class Kind : std::uint8_t {
    failed,     // Nothing was written.
    full,       // Nothing was written, for lack of space.
    uncertain,  // The write may have happened. Read to find out.
    damaged,    // What was read is not what was written. Other games are unharmed; a retry will not help.
  };

  StoreError(Kind kind, const std::string& message) : std::runtime_error(message), kind_(kind) {}
  Kind kind() const { return kind_; }

 private:
  Kind kind_;
};

struct Append {
  std::string game;
  std::uint64_t sequence = 0;  // From 1, which creates the game.
  UnixMillis time = 0;
  std::string bytes;
};

enum class Appended : std::uint8_t {
  stored,
  conflict,  // `sequence` is not the game's next: another writer came first, or the game was deleted.
};

struct Head {
  std::string game;
  std::uint64_t sequence = 0;  // Of its last commit; 0 if there is no such game.
  UnixMillis time = 0;
};

struct Presence {
  std::string game;
  unsigned seats = 0;  // A bit for each seat that is online.
};

class Store {
 public:
  virtual ~Store() = default;

  // One durable transaction, with an outcome for each append, in order. Appends to one game are
  // judged one after another.
  virtual std::vector<Appended> append(std::span<const Append> batch) = 0;

  // Up to `limit` commits of a game, from `after + 1`, without gaps.
  virtual std::vector<std::string> read(const std::string& game, std::uint64_t after, std::size_t limit) = 0;

  // The heads of these games, in order. Polling them finds what other writers did.
  virtual std::vector<Head> heads(std::span<const std::string> games) = 0;

  // Games that another writer may have changed since the last call. Only a hint; it does not block.
  virtual std::vector<std::string> changed() = 0;

  // Says who is online on this node in these games, and gives for each who is online on the others. A node
  // that has not called for some seconds has nobody. A store that serves one node need do nothing.
  virtual std::vector<unsigned> share_presence(std::span<const Presence> here) {
    return std::vector<unsigned>(here.size());
  }

  // Up to `limit` games whose ids sort after `after`, in that order.
  virtual std::vector<Head> list(const std::string& after, std::size_t limit) = 0;

  // False if there was no such game.
  virtual bool erase(const std::string& game) = 0;

  // Rulebook documents, by digest. Keeping one twice is no error.
  virtual void keep_rulebook(const std::string& digest, const std::string& document) = 0;
  virtual std::optional<std::string> rulebook(const std::string& digest) = 0;
  virtual std::vector<std::string> rulebook_digests() = 0;
};

// Creates the folder and the database if they are missing. Refuses a database of a newer format.
std::unique_ptr<Store> open_sqlite(const std::string& folder);
std::unique_ptr<Store> open_postgres(const std::string& url);

// The database that `open_sqlite` keeps in a folder.
std::string sqlite_file(const std::string& folder);

// A backup is the same database as one self-contained file. It is opened read-only.
std::unique_ptr<Store> create_backup(const std::string& file);
std::unique_ptr<Store> open_backup(const std::string& file);

}  // namespace tessera::journal
