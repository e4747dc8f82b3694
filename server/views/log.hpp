// How each event is told. An event with no `tell` does not compile.
#pragma once

#include "server/rules/words.hpp"
#include "server/views/entries.hpp"

namespace tessera::views {

namespace ev = rules::ev;

struct Log {
  const rules::State& state;
  const rules::Table& table;
  std::vector<Line> lines;

  codec::Object& to_all(std::string_view kind, const std::string& text);
  codec::Object& in_secret(Seat owner, std::string_view kind, const std::string& text);

  std::string name(Seat seat) const { return rules::seat_name(table, seat); }
  std::string effect(std::string_view id) const { return rules::effect_name(*table.book, id); }
  Seat holder(int cup) const { return table.seat_of(table.chit(cup).army); }
};

// Adds `throws` and `dice`, unless there are none.
codec::Object& with_dice(codec::Object& entry, const std::vector<Throw>& throws);

// tell_setup.cpp
void tell(Log& log, const ev::Created& e);
void tell(Log& log, const ev::Joined& e);
void tell(Log& log, const ev::Reissued& e);
void tell(Log& log, const ev::UmpireClosed& e);
void tell(Log& log, const ev::Readied& e);
void tell(Log& log, const ev::Unreadied& e);
void tell(Log& log, const ev::ClockMoved& e);
void tell(Log& log, const ev::Stage4Rolled& e);
void tell(Log& log, const ev::BidMade& e);
void tell(Log& log, const ev::Assigned& e);
void tell(Log& log, const ev::ArmyEntered& e);
void tell(Log& log, const ev::Restated& e);
void tell(Log& log, const ev::BattlefieldSet& e);
void tell(Log& log, const ev::WeatherRolled& e);
void tell(Log& log, const ev::FogRolled& e);
void tell(Log& log, const ev::WindRolled& e);
// tell_chits.cpp
void tell(Log& log, const ev::ChitDrawn& e);
void tell(Log& log, const ev::Reported& e);
void tell(Log& log, const ev::Passed& e);
void tell(Log& log, const ev::Played& e);
void tell(Log& log, const ev::Sealed& e);
void tell(Log& log, const ev::Unsealed& e);
void tell(Log& log, const ev::Lapsed& e);
void tell(Log& log, const ev::HiddenUnitShown& e);
void tell(Log& log, const ev::FollowedUp& e);
void tell(Log& log, const ev::ClaimSuggested& e);
void tell(Log& log, const ev::Claimed& e);
void tell(Log& log, const ev::ClaimDisputed& e);
void tell(Log& log, const ev::ClaimClosed& e);
void tell(Log& log, const ev::Countered& e);
void tell(Log& log, const ev::Reminded& e);
void tell(Log& log, const ev::ChitShown& e);
void tell(Log& log, const ev::Voided& e);
void tell(Log& log, const ev::PickOpened& e);
// tell_table.cpp
void tell(Log& log, const ev::PlanWritten& e);
void tell(Log& log, const ev::PlanSealed& e);
void tell(Log& log, const ev::ItemShown& e);
void tell(Log& log, const ev::PlanOpened& e);
void tell(Log& log, const ev::Rolled& e);
void tell(Log& log, const ev::RollShown& e);
void tell(Log& log, const ev::CpRolled& e);
void tell(Log& log, const ev::Said& e);
void tell(Log& log, const ev::Proposed& e);
void tell(Log& log, const ev::Withdrawn& e);
void tell(Log& log, const ev::Corrected& e);
void tell(Log& log, const ev::AidNoted& e);
void tell(Log& log, const ev::AidChanged& e);
void tell(Log& log, const ev::SeedOpened& e);
void tell(Log& log, const ev::Ended& e);

// Told in the log and shown in the view alike.
codec::Object commitments_of(const rules::Commitments& commitments);
std::string seal_text(const rules::Table& table, const rules::Seal& seal);
std::string proposal_text(const rules::Table& table, Seat seat, const rules::Proposal& proposal);
std::string outcome_text(const rules::Table& table);
std::string counter_text(const rules::Table& table);
codec::Object& with_counter(codec::Object& object, const rules::Table& table);

}  // namespace tessera::views
