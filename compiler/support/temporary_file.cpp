#include "support/temporary_file.hpp"

#include <fmt/format.h>
#include <llvm/ADT/SmallString.h>
#include <llvm/Support/FileSystem.h>

#include <stdexcept>

namespace sunda {

std::string createTemporaryFile() {
  llvm::SmallString<128> path;
  if (const auto error = llvm::sys::fs::createTemporaryFile("sunda", "txt", path)) {
    throw std::runtime_error(
        fmt::format("cannot create a temporary file: {}. Set TMPDIR to a writable folder.", error.message()));
  }
  return std::string(path);
}

}  // namespace sunda
