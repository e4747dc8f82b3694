// A program that the demo starts, talks to in lines, and ends.
#pragma once

#include <sys/types.h>

#include <string>
#include <vector>

namespace tessera::cli {

class Process {
 public:
  // It gets none of our TESSERA_ variables, which would point it at real games.
  explicit Process(const std::vector<std::string>& command);
  Process(const Process&) = delete;
  ~Process();

  void write_line(const std::string& line);
  // Throws Failure if the program ends or stays silent.
  std::string read_line();

 private:
  std::string name_;
  pid_t id_ = 0;
  int socket_ = -1;  // Its standard input and output.
  std::string unread_;
};

}  // namespace tessera::cli
