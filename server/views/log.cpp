#include "server/views/log.hpp"

namespace tessera::views {
namespace {

constexpr std::size_t usual_entry_bytes = 560;

// Its entries read nothing that it changes, so the commonest commands need no copy of the state.
bool reads_the_same_before(const rules::Event& event) {
  return event.is<ev::Rolled>() || event.is<ev::Said>() || event.is<ev::Mixed>() ||
         event.is<ev::CardsDrawn>() || event.is<ev::CardsMoved>() || event.is<ev::Reshuffled>();
}

// g++ 12 crashes on a plain call to a friend that is defined further down.
template <class Event>
void tell_of(Log& log, const Event& event) {
  tell(log, event);
}

}  // namespace

void Log::add(Audience audience, Envelope&& envelope, codec::Part own) {
  envelope.secret = !audience.is_public();
  if (envelope.secret) envelope.owner = audience.owner();
  if (!envelope.secret) envelope.mix = mix;
  if (envelope.dice.empty()) {
    for (const Throw& thrown : envelope.throws)
      envelope.dice.insert(envelope.dice.end(), thrown.faces.begin(), thrown.faces.end());
  }
  lines_.push_back({audience, codec::penned(usual_entry_bytes, [&](codec::Pen& pen) {
                      codec::write_object(pen, codec::part(envelope), own);
                    })});
}

std::vector<Line> word(const rules::State& before, const std::vector<rules::Event>& events,
                       std::string_view time) {
  std::optional<rules::State> after;
  if (!std::all_of(events.begin(), events.end(), reads_the_same_before)) after = before;
  std::vector<Line> lines;
  Log log(after ? *after : before, time, lines);
  for (const rules::Event& event : events) {
    const auto* mixed = event.as<ev::Mixed>();
    if (mixed != nullptr && !mixed->secret.empty()) log.mix = mixed->secret;
  }
  for (const rules::Event& event : events) {
    if (after) rules::apply(*after, event);
    event.visit([&](const auto& each) { tell_of(log, each); });
  }
  return lines;
}

bool changes_no_view(const rules::Event& event) {
  const auto* rolled = event.as<ev::Rolled>();
  return rolled != nullptr ? !rolled->secret : event.is<ev::Said>() || event.is<ev::Mixed>();
}

}  // namespace tessera::views
