// The rules: a command gives events or a refusal.
//
// A chit is found to be the sender's before its face is read, and no refusal depends on a secret that its
// seat does not hold.
#pragma once

#include "server/rules/draft.hpp"

namespace tessera::rules {

// What is true of every command: who may send it, `at`, and the end of the game.
Objection may_send(const Table& table, Seat seat, const Command& command);

// Any command but `aid`, which has passed `may_send`.
Objection decide_command(Draft& draft, Seat seat, const Command& command);

// progress.cpp
Objection decide(Draft& draft, Seat seat, const cmd::Ready& command);
Objection decide(Draft& draft, Seat seat, const cmd::Unready& command);
// muster.cpp
Objection decide(Draft& draft, Seat seat, const cmd::Bid& command);
Objection decide(Draft& draft, Seat seat, const cmd::Concede& command);
Objection decide(Draft& draft, Seat seat, const cmd::EnterArmy& command);
Objection decide(Draft& draft, Seat seat, const cmd::Restate& command);
Objection decide(Draft& draft, Seat seat, const cmd::Battlefield& command);
// plans.cpp
Objection decide(Draft& draft, Seat seat, const cmd::WritePlan& command);
Objection decide(Draft& draft, Seat seat, const cmd::ShowItem& command);
// reports.cpp
Objection decide(Draft& draft, Seat seat, const cmd::Report& command);
Objection decide(Draft& draft, Seat seat, const cmd::Pass& command);
// plays.cpp
Objection decide(Draft& draft, Seat seat, const cmd::Play& command);
Objection decide(Draft& draft, Seat seat, const cmd::Answer& command);
Objection decide(Draft& draft, Seat seat, const cmd::ShowChit& command);
// seals.cpp
Objection decide(Draft& draft, Seat seat, const cmd::Seal& command);
Objection decide(Draft& draft, Seat seat, const cmd::Unseal& command);
// follow_up.cpp
Objection decide(Draft& draft, Seat seat, const cmd::FollowUp& command);
// counters.cpp
Objection decide(Draft& draft, Seat seat, const cmd::Claim& command);
Objection decide(Draft& draft, Seat seat, const cmd::Agree& command);
Objection decide(Draft& draft, Seat seat, const cmd::Dispute& command);
// talk.cpp
Objection decide(Draft& draft, Seat seat, const cmd::Roll& command);
Objection decide(Draft& draft, Seat seat, const cmd::RollCp& command);
Objection decide(Draft& draft, Seat seat, const cmd::ShowRoll& command);
Objection decide(Draft& draft, Seat seat, const cmd::Say& command);
// corrections.cpp
Objection decide(Draft& draft, Seat seat, const cmd::Assign& command);
Objection decide(Draft& draft, Seat seat, const cmd::Advance& command);
Objection decide(Draft& draft, Seat seat, const cmd::Rewind& command);
Objection decide(Draft& draft, Seat seat, const cmd::Rule& command);
Objection decide(Draft& draft, Seat seat, const cmd::Void& command);
Objection decide(Draft& draft, Seat seat, const cmd::Reissue& command);
Objection decide(Draft& draft, Seat seat, const cmd::Finish& command);
Objection decide(Draft& draft, Seat seat, const cmd::Resign& command);
Objection decide(Draft& draft, Seat seat, const cmd::Withdraw& command);

}  // namespace tessera::rules
