// Words events as log entries. An entry is either public, and the same for every seat, or the secret of one
// seat and the umpire.
#pragma once

#include "protocol/frames.hpp"
#include "protocol/writer.hpp"
#include "server/rules/events.hpp"
#include "server/rules/words.hpp"

namespace tessera::views {

namespace ev = rules::ev;

struct Line {
  Audience audience;
  std::string json;  // In the form that the hash chain covers.
};

class Log;

// Declares a `tell` for every event, so that one whose topic does not define it will not link.
template <class Event>
struct Tells {
  friend void tell(Log& log, const Event& e);
};

class Log
    : boost::mp11::mp_apply<boost::mp11::mp_inherit, boost::mp11::mp_transform<Tells, rules::Event::Types>> {
 public:
  // `after` has the event applied.
  Log(const rules::State& after, std::string_view time, std::vector<Line>& lines)
      : state(after), table(after.table), time_(time), lines_(lines) {}

  // `dice` is for faces that do not read as they were thrown.
  template <class Entry>
  void to(Audience audience, std::string_view text, const Entry& entry, std::vector<Throw> throws = {},
          std::vector<int> dice = {}) {
    add(audience, {codec::tag<Entry>, text, time_, table.at, false, {}, std::move(throws), std::move(dice)},
        codec::part(entry));
  }

  template <class Entry>
  void to_all(std::string_view text, const Entry& entry, const std::vector<Throw>& throws = {}) {
    to(Audience::everyone(), text, entry, throws);
  }

  template <class Entry>
  void in_secret(Seat owner, std::string_view text, const Entry& entry,
                 const std::vector<Throw>& throws = {}) {
    to(Audience::secret_of(owner), text, entry, throws);
  }

  std::string name(Seat seat) const { return rules::seat_name(table, seat); }
  std::string effect(std::string_view id) const { return rules::effect_name(*table.book, id); }
  Seat holder(int cup) const { return table.seat_of(table.chit(cup).army); }
  const std::string& category(int cup) const { return table.chit(cup).category; }

  const rules::State& state;
  const rules::Table& table;
  std::optional<std::string_view> mix;  // The command's one-use secret.

 private:
  void add(Audience audience, Envelope&& envelope, codec::Part own);

  std::string_view time_;
  std::vector<Line>& lines_;
};

// The entries that the events will make when they are applied to `before`.
std::vector<Line> word(const rules::State& before, const std::vector<rules::Event>& events,
                       std::string_view time);

// Talk and open rolls.
bool changes_no_view(const rules::Event& event);

}  // namespace tessera::views
