// `tessera demo`: a whole game with a counter, through a real server and three real clients.
#pragma once

#include <string>

namespace tessera::cli {

// `program` is how this one was started. Gives the exit status.
int run_demo(const std::string& program);

}  // namespace tessera::cli
