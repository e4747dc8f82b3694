// The two things that cut a command short.
#pragma once

#include <stdexcept>

namespace tessera::cli {

// The program cannot go on. The message names the cause and the way out.
struct Failure : std::runtime_error {
  using std::runtime_error::runtime_error;
};

// The user pressed Ctrl-C, or ended the input in the middle of a question.
struct Cancelled : std::exception {};

}  // namespace tessera::cli
