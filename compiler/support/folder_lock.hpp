#pragma once

#include <fcntl.h>
#include <sys/file.h>
#include <unistd.h>

#include <filesystem>

namespace sunda {

/// Holds a folder against other processes. The system lets go of it when a process dies.
class FolderLock {
 public:
  enum class IfTaken : bool { Wait, GiveUp };

  explicit FolderLock(const std::filesystem::path& folder, IfTaken ifTaken = IfTaken::Wait)
      : descriptor_(open(folder.c_str(), O_RDONLY | O_CLOEXEC)),
        isHeld_(flock(descriptor_, ifTaken == IfTaken::Wait ? LOCK_EX : LOCK_EX | LOCK_NB) == 0) {}
  FolderLock(const FolderLock&) = delete;
  FolderLock& operator=(const FolderLock&) = delete;
  ~FolderLock() { close(descriptor_); }

  bool isHeld() const { return isHeld_; }

 private:
  int descriptor_;
  bool isHeld_;
};

}  // namespace sunda
