#include "server/main/folder_lock.hpp"

#include <fcntl.h>
#include <fmt/core.h>
#include <sys/file.h>
#include <unistd.h>

#include <system_error>

namespace tessera::server {

FolderLock::FolderLock(const std::string& folder)
    : descriptor_(
          ::open((folder + "/server.lock").c_str(), O_RDWR | O_CREAT | O_CLOEXEC, S_IRUSR | S_IWUSR)) {
  if (descriptor_ >= 0 && ::flock(descriptor_, LOCK_EX | LOCK_NB) == 0) return;
  const int cause = errno;
  if (descriptor_ >= 0) ::close(descriptor_);
  if (cause != EWOULDBLOCK) {
    throw std::runtime_error(
        fmt::format("Cannot lock {}: {}.", folder, std::generic_category().message(cause)));
  }
  throw std::runtime_error(fmt::format(
      "Another server is already using {}. Stop that one, or give this one its own folder with --data. "
      "Several servers can share games only through PostgreSQL, with --database.",
      folder));
}

FolderLock::~FolderLock() { ::close(descriptor_); }

}  // namespace tessera::server
