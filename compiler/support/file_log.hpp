#pragma once

#include <llvm/Support/VirtualFileSystem.h>

#include <set>
#include <string>
#include <vector>

namespace sunda {

/// The real file system, which notes what a compiler looks for. A file that it did not find matters as much as one
/// that it read: the result would differ if that appeared.
class FileLog : public llvm::vfs::ProxyFileSystem {
 public:
  FileLog() : ProxyFileSystem(llvm::vfs::getRealFileSystem()) {}

  llvm::ErrorOr<llvm::vfs::Status> status(const llvm::Twine& path) override;
  llvm::ErrorOr<std::unique_ptr<llvm::vfs::File>> openFileForRead(const llvm::Twine& path) override;
  bool exists(const llvm::Twine& path) override { return static_cast<bool>(status(path)); }

  /// Absolute and sorted, with any `..` kept. Folders that exist are left out.
  [[nodiscard]] std::vector<std::string> paths() const;

 private:
  std::set<std::string> paths_;
};

}  // namespace sunda
