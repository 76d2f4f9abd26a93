#include "driver/written_files.hpp"

#include <fmt/format.h>
#include <llvm/ADT/StringExtras.h>

#include "support/files.hpp"

// The list has a line for each file, with its fields between tabs. A line may end after the name.
namespace sunda::driver {

WrittenFiles readWrittenFiles(const std::filesystem::path& list) {
  WrittenFiles files;
  const std::string text = tryReadFile(list).value_or("");
  for (const llvm::StringRef line : llvm::split(text, '\n')) {
    llvm::SmallVector<llvm::StringRef> fields;
    line.split(fields, '\t', 3);
    fields.resize(4);
    if (fields[0].empty() || fields[0].starts_with("/") || fields[0].contains("..")) continue;
    files.insert({fields[0].str(), fields[1].str(), fields[2].str(), fields[3].str()});
  }
  return files;
}

void writeWrittenFiles(const std::filesystem::path& list, const WrittenFiles& files) {
  std::string text;
  for (const auto& [name, digest, package, settings] : files) {
    text += fmt::format("{}\t{}\t{}\t{}\n", name, digest, package, settings);
  }
  writeFile(list, text);
}

}  // namespace sunda::driver
