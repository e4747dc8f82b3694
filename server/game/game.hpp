// One game, from requests to frames, with no I/O, clock or thread of its own.
//
// The way through: `decide` gives a commit and changes nothing; the caller stores the commit's bytes; `apply`
// then changes the game and gives the entries to send. Applying a game's stored commits in order to a new
// Game gives the same game again.
#pragma once

#include <cstdint>
#include <memory>
#include <optional>
#include <string>
#include <string_view>
#include <vector>

#include "protocol/crypto.hpp"
#include "protocol/request.hpp"
#include "server/game/entries.hpp"
#include "server/game/notices.hpp"
#include "server/game/reserve.hpp"
#include "server/rulebooks/shelf.hpp"

namespace tessera::game {

// The id of the game that an invite is for, if it has the form of an invite.
std::optional<std::string> game_of(std::string_view invite);

// All of it but what the host has set.
answer::Catalog catalog(const rulebooks::Shelf& shelf);

struct Founding {
  std::string id;
  rulebooks::Edition edition;  // Store its document before, or with, the commit.
  Commit commit;
  answer::Created answer;
  std::shared_ptr<const rules::Rulebook>
      rulebook;  // The edition's, with the player's own rules file over it.
};

// The rulebook of the game that begins with this commit, given the edition that its digest names.
Result<std::shared_ptr<const rules::Rulebook>> rulebook_of(const Commit& first,
                                                           const rulebooks::Edition& edition);

// With a rules file it takes a while, and is safe on any thread.
Result<Founding> found(const req::Create& create, const rulebooks::Shelf& shelf, const RandomSource& random,
                       UnixMillis now);

// Who is behind a connection.
struct Caller {
  Seat seat{};
  std::string key;
  int issue = 0;  // How often the seat had had a new link or key when he joined.
};

// A recovery word. Its hash is slow, so the game leaves that to another thread.
struct Word {
  std::string text;
  std::string salt;    // No other seat has it.
  bool guess = false;  // It is in a hello.
};

// What the node knows as it serves a request.
struct Occasion {
  Each<Seat, bool> online;
  std::string word_hash;  // If `word_in` gave a word.
};

struct Admission {
  Caller caller;
  std::optional<Commit> commit;  // When the hello takes the seat, or there is something else to keep.
  bool takes_seat = false;       // If not, he has the same answer even if the commit cannot be stored.
  Objection refusal;             // For a wrong word, of which the commit tells the holder.
};

struct Decision {
  std::optional<Commit> commit;  // None for a retry.
  answer::Done answer;
  std::optional<Caller> rekeyed;  // Who the sender is once the commit is stored, if that changes.
};

// False for talk and open rolls, so that no view need be built.
bool may_change_views(const Commit& commit);

class Game {
 public:
  // Empty until its first commit is applied.
  explicit Game(std::shared_ptr<const rules::Rulebook> rulebook);
  Game(Game&& other) noexcept;
  Game& operator=(Game&& other) noexcept;
  ~Game();

  // Call it once the stored commits are applied. Without it, dice come from the seeds alone.
  void draw_on(std::shared_ptr<Reserve> reserve);

  // The word that has to be hashed before the request can be served, if there is one.
  std::optional<Word> word_in(const req::Hello& hello) const;
  std::optional<Word> word_in(const Caller& caller, const Command& command) const;

  Result<Admission> admit(const req::Hello& hello, UnixMillis now, const Occasion& occasion = {}) const;

  // For a refused hello: the invite that its sender was given by a `reissue`, if he never got the answer.
  answer::Done lost_invite(const req::Hello& hello) const;

  // Refuses once the caller's seat has been given a new link or key.
  Objection why_unseated(const Caller& caller) const;
  bool still_seated(const Caller& caller) const { return !why_unseated(caller); }

  // Whose log the seat reads: an umpire reads a spectator's until both players have accepted him.
  Seat standing_of(Seat seat) const;

  // `request` holds a Command. A repeated id gets its first answer and no commit.
  Result<Decision> decide(const Caller& caller, const Request& request, UnixMillis now,
                          const Occasion& occasion = {}) const;

  // From the server's command line. The answer holds `invite`.
  Result<Decision> reissue_by_host(Seat seat, const RandomSource& random, UnixMillis now) const;

  // Tells the table that the host has restored the game.
  Commit notice_of_restore(UnixMillis now) const;

  bool has_address(Seat seat) const;
  Post post_round(const Round& round, UnixMillis now) const;

  // Throws if the commit does not fit the game, which means a damaged journal.
  std::vector<Entry> apply(const Commit& commit);

  // Compact JSON. Send it only if it differs from the last one sent: an equal view would betray that
  // something private happened.
  std::string view(Seat seat, const Each<Seat, bool>& online) const;

  Result<answer::Peek> peek(const req::Peek& peek) const;

  // The seat's record as it stands, but for its entries: a LogReader has those.
  answer::Record record(Seat seat) const;

  // One line for the host's list of games, with no secret: ruleset, players and clock.
  std::string summary() const;

  std::uint64_t commits() const;
  const LogEnd& log() const;
  const std::shared_ptr<const rules::Rulebook>& rulebook() const;

 private:
  struct Inside;
  std::unique_ptr<Inside> in_;
};

}  // namespace tessera::game
