#include "support/file_log.hpp"

#include <filesystem>

namespace sunda {

llvm::ErrorOr<llvm::vfs::Status> FileLog::status(const llvm::Twine& path) {
  paths_.insert(path.str());
  return ProxyFileSystem::status(path);
}

llvm::ErrorOr<std::unique_ptr<llvm::vfs::File>> FileLog::openFileForRead(const llvm::Twine& path) {
  paths_.insert(path.str());
  return ProxyFileSystem::openFileForRead(path);
}

std::vector<std::string> FileLog::paths() const {
  std::set<std::string> files;
  for (const std::string& path : paths_) {
    if (std::error_code ignored; !std::filesystem::is_directory(path, ignored))
      files.insert(std::filesystem::absolute(path));
  }
  return {files.begin(), files.end()};
}

}  // namespace sunda
