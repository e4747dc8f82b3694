// Reports of what happened on the table. Whether one is open depends on categories, never on faces.
#pragma once

#include "server/rules/draft.hpp"

namespace tessera::rules {

// The armies that could still answer it. It is open while there are any.
std::vector<Army> awaiting(const Table& table, const Report& report);

// Why such a thing cannot be reported at this stop.
Objection why_no_report(const Table& table, Happening event);

// The open report that the effect would answer: the one given, or else the newest that fits.
Result<const Report*> find_trigger(const Table& table, Army holder, const Effect& effect,
                                   std::optional<int> id);

// Files one whatever the stop, with the next id.
void file_report(Draft& draft, Seat seat, Happening event, Army army, const Sighting& sighting);

}  // namespace tessera::rules
