#include "support/files.hpp"

#include <fmt/format.h>
#include <llvm/Support/MemoryBuffer.h>
#include <llvm/Support/raw_ostream.h>

#include <algorithm>

#include "support/error.hpp"

namespace sunda {

namespace fs = std::filesystem;

std::optional<std::string> tryReadFile(const fs::path& file) {
  const auto buffer = llvm::MemoryBuffer::getFile(file.string());
  if (!buffer) return std::nullopt;
  return (*buffer)->getBuffer().str();
}

std::string readFile(const fs::path& file) {
  const auto buffer = llvm::MemoryBuffer::getFile(file.string());
  if (!buffer) {
    throw InputError(fmt::format("{}: cannot be read: {}. Check the path and its permissions.", displayPath(file),
                                 buffer.getError().message()));
  }
  return (*buffer)->getBuffer().str();
}

std::string readText(const fs::path& file) {
  constexpr std::string_view mark = "\xEF\xBB\xBF";
  std::string text = readFile(file);
  if (text.starts_with(mark)) text.erase(0, mark.size());
  return text;
}

void writeFile(const fs::path& file, std::string_view bytes) {
  std::error_code error;
  fs::create_directories(fs::absolute(file).parent_path(), error);
  if (!error) {
    llvm::raw_fd_ostream stream(file.string(), error);
    if (!error) {
      stream << bytes;
      stream.close();
      error = stream.error();
      stream.clear_error();
    }
  }
  if (error) {
    throw InputError(fmt::format("{}: cannot be written: {}. Check the folder's permissions and free space.",
                                 displayPath(file), error.message()));
  }
}

std::vector<fs::path> filesUnder(const fs::path& folder) {
  std::vector<fs::path> files;
  for (const auto& entry : fs::recursive_directory_iterator(folder)) {
    if (entry.is_regular_file()) files.push_back(entry.path());
  }
  std::ranges::sort(files);
  return files;
}

std::set<fs::path> entriesOf(const fs::path& folder) {
  std::error_code ignored;
  return {fs::directory_iterator(folder, ignored), fs::directory_iterator()};
}

fs::path resolvePath(const fs::path& base, const fs::path& path) {
  fs::path resolved;
  for (const fs::path& part : fs::absolute(base / path)) {
    if (part == "..") {
      resolved = (fs::is_symlink(resolved) ? fs::weakly_canonical(resolved) : resolved).parent_path();
    } else if (part != "." && !part.empty()) {
      resolved /= part;
    }
  }
  return resolved;
}

bool isBelow(const fs::path& file, const fs::path& folder) {
  return std::ranges::mismatch(folder, file).in1 == folder.end();
}

std::string displayPath(const fs::path& path) {
  const fs::path relative = path.lexically_relative(fs::current_path());
  return (relative.empty() || *relative.begin() == ".." ? path : relative).string();
}

}  // namespace sunda
