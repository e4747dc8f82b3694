#include "protocol/version.hpp"

namespace tessera {

std::string_view program_version() { return TESSERA_VERSION; }

}  // namespace tessera
