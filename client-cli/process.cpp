#include "client-cli/process.hpp"

#include <fmt/core.h>
#include <poll.h>
#include <spawn.h>
#include <sys/socket.h>
#include <sys/wait.h>
#include <unistd.h>

#include <array>
#include <chrono>
#include <csignal>
#include <cstring>

#include "client-cli/failure.hpp"
#include "client-cli/signals.hpp"

namespace tessera::cli {

Process::Process(const std::vector<std::string>& command) : name_(command.at(0)) {
  std::vector<char*> arguments;
  arguments.reserve(command.size() + 1);
  for (const std::string& word : command) arguments.push_back(const_cast<char*>(word.c_str()));
  arguments.push_back(nullptr);
  std::vector<char*> variables;
  for (char** variable = environ; *variable != nullptr; ++variable) {
    if (!std::string_view(*variable).starts_with("TESSERA_")) variables.push_back(*variable);
  }
  variables.push_back(nullptr);

  std::array<int, 2> ends{};
  if (socketpair(AF_UNIX, SOCK_STREAM | SOCK_CLOEXEC, 0, ends.data()) != 0)
    throw Failure("Too many files are open.");
  posix_spawn_file_actions_t actions{};
  posix_spawn_file_actions_init(&actions);
  posix_spawn_file_actions_adddup2(&actions, ends[1], STDIN_FILENO);
  posix_spawn_file_actions_adddup2(&actions, ends[1], STDOUT_FILENO);
  const int error = posix_spawnp(&id_, name_.c_str(), &actions, nullptr, arguments.data(), variables.data());
  posix_spawn_file_actions_destroy(&actions);
  close(ends[1]);
  socket_ = ends[0];
  if (error == 0) return;
  close(socket_);
  throw Failure(fmt::format("Cannot start {}: {}.", name_, std::strerror(error)));
}

Process::~Process() {
  kill(id_, SIGTERM);
  close(socket_);
  waitpid(id_, nullptr, 0);
}

void Process::write_line(const std::string& line) {
  if (send(socket_, (line + '\n').c_str(), line.size() + 1, MSG_NOSIGNAL) < 0)
    throw Failure(name_ + " ended too soon.");
}

std::string Process::read_line() {
  const auto deadline = std::chrono::steady_clock::now() + std::chrono::seconds(60);
  while (unread_.find('\n') == std::string::npos) {
    heed_signals();
    if (std::chrono::steady_clock::now() > deadline) throw Failure(name_ + " does not answer.");
    pollfd watched{socket_, POLLIN};
    if (poll(&watched, 1, 250) <= 0) continue;
    std::array<char, 16384> block{};
    const auto count = read(socket_, block.data(), block.size());
    if (count <= 0) throw Failure(name_ + " ended too soon.");
    unread_.append(block.data(), static_cast<std::size_t>(count));
  }
  std::string line = unread_.substr(0, unread_.find('\n'));
  unread_.erase(0, line.size() + 1);
  return line;
}

}  // namespace tessera::cli
