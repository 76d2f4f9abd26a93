#pragma once

#include <filesystem>
#include <map>
#include <string>
#include <string_view>
#include <tuple>
#include <vector>

#include "driver/context.hpp"

namespace sunda::driver {

/// An object file that the cache keeps by its content, so that a later build can link it again.
struct StoredObject {
  std::string key;
  std::filesystem::path file;  ///< In this build's scratch folder.

  static auto fields(auto& self) { return std::tie(self.key); }
};

StoredObject storeObject(Cache& cache, std::string_view bytes);

/// Files that are linked in the place of some flags, by the flag.
using Substitutes = std::map<std::string, StoredObject>;

/// One run of the linker, as data.
struct LinkJob {
  std::vector<StoredObject> objects;
  std::vector<std::string> exports;
  /// More exports, for later bindings. No other library's definition can take their place in this one.
  std::vector<std::string> offers;
  std::map<std::string, std::string> aliases;  ///< More of those, each a second name for some symbol.
  Command flags;
  Substitutes substitutes;
  std::vector<std::string> libraryFiles;  ///< What the flags make the linker read.

  static auto fields(auto& self) {
    return std::tie(self.objects, self.exports, self.offers, self.aliases, self.flags, self.substitutes,
                    self.libraryFiles);
  }
};

/// Finds the files of a job that an earlier build made. Returns false if the cache has dropped one.
bool restoreObjects(Cache& cache, LinkJob& job);

/// Links a shared library, or finds it in the cache. Throws InputError if the link fails.
std::filesystem::path runLink(const Context& context, const LinkJob& job);

}  // namespace sunda::driver
