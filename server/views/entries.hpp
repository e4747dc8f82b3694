// The one projector: live play, a rejoin and an export all get their entries here.
//
// An entry is either public, and the same for every seat, or the secret of one seat and the umpire.
#pragma once

#include <vector>

#include "protocol/writer.hpp"
#include "server/rules/events.hpp"

namespace tessera::views {

struct Line {
  Audience audience;
  codec::Object fields;
};

// `state` has the event applied.
std::vector<Line> project(const rules::State& state, const rules::Event& event);

}  // namespace tessera::views
