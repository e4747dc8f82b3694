// Checksums and the format check.
#include "server/journal/integrity.hpp"

#include <fmt/core.h>

#include <boost/crc.hpp>

#include "protocol/version.hpp"

namespace tessera::journal {

std::int64_t checksum(std::string_view game, std::uint64_t sequence, std::string_view bytes) {
  boost::crc_32_type crc;
  crc.process_bytes(game.data(), game.size());
  for (int shift = 0; shift < 64; shift += 8) crc.process_byte(static_cast<unsigned char>(sequence >> shift));
  crc.process_bytes(bytes.data(), bytes.size());
  return crc.checksum();
}

StoreError damaged_commit(std::uint64_t sequence) {
  return {StoreError::Kind::damaged,
          fmt::format("Commit {} of this game is damaged. The host can delete the game and restore it from "
                      "a backup.",
                      sequence)};
}

void check_format(std::int64_t format) {
  if (format <= journal_format) return;
  throw StoreError(StoreError::Kind::failed,
                   fmt::format("A newer Tessera wrote this database (format {}; this version reads up to "
                               "{}). Upgrade Tessera. Nothing was changed.",
                               format, journal_format));
}

}  // namespace tessera::journal
