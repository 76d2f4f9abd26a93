#pragma once

#include <filesystem>
#include <set>
#include <string>

namespace sunda::driver {

/// A file that Sunda wrote in an output folder. It may replace or remove no others.
struct WrittenFile {
  std::string name;
  std::string digest;  ///< Of what it wrote. Empty if that is not known.
  std::string package;
  std::string settings;  ///< The path of the binding's settings file from the folder, if it has one.

  auto operator<=>(const WrittenFile&) const = default;
};

/// A name is there twice while its file is being replaced.
using WrittenFiles = std::set<WrittenFile>;

WrittenFiles readWrittenFiles(const std::filesystem::path& list);
void writeWrittenFiles(const std::filesystem::path& list, const WrittenFiles& files);

}  // namespace sunda::driver
