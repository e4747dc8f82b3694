// Keeps a second server out of a data folder. The host's commands do not take it.
#pragma once

#include <string>

namespace tessera::server {

class FolderLock {
 public:
  // Throws if another server has it. The system lets it go when the process ends, however that happens.
  explicit FolderLock(const std::string& folder);
  FolderLock(const FolderLock&) = delete;
  FolderLock& operator=(const FolderLock&) = delete;
  ~FolderLock();

 private:
  int descriptor_;
};

}  // namespace tessera::server
