// Seats are people and armies are sides: a player has no army until bidding is settled.
#pragma once

#include <cstdint>
#include <initializer_list>

#include "protocol/names.hpp"

namespace tessera {

enum class Seat : std::uint8_t { player1, player2, umpire, spectator };
constexpr auto names_of(Seat /*tag*/) { return name_list("player1", "player2", "umpire", "spectator"); }

inline constexpr std::array players{Seat::player1, Seat::player2};
inline constexpr std::array all_seats{Seat::player1, Seat::player2, Seat::umpire, Seat::spectator};

constexpr bool is_player(Seat seat) { return seat == Seat::player1 || seat == Seat::player2; }
constexpr Seat opponent(Seat player) { return player == Seat::player1 ? Seat::player2 : Seat::player1; }

// For what only a player has. Any other seat throws.
template <class T>
struct EachPlayer {
  std::array<T, players.size()> values{};

  T& operator[](Seat player) { return values.at(static_cast<std::size_t>(player)); }
  const T& operator[](Seat player) const { return values.at(static_cast<std::size_t>(player)); }
};

enum class Army : std::uint8_t { roman, enemy };
constexpr auto names_of(Army /*tag*/) { return name_list("roman", "enemy"); }

inline constexpr std::array both_armies{Army::roman, Army::enemy};

constexpr Army other(Army army) { return army == Army::roman ? Army::enemy : Army::roman; }

// Who may see something. The umpire sees everything, so a secret names only its owner.
class Audience {
 public:
  static constexpr Audience everyone() { return {true, Seat::umpire}; }
  static constexpr Audience secret_of(Seat owner) { return {false, owner}; }

  constexpr bool is_public() const { return public_; }
  constexpr Seat owner() const { return owner_; }
  constexpr bool includes(Seat seat) const { return public_ || seat == owner_ || seat == Seat::umpire; }

 private:
  constexpr Audience(bool is_public, Seat owner) : public_(is_public), owner_(owner) {}

  bool public_;
  Seat owner_;
};

}  // namespace tessera
