#pragma once

#include <filesystem>
#include <map>
#include <set>
#include <string>
#include <string_view>
#include <vector>

#include "api/type_info.hpp"
#include "driver/context.hpp"
#include "driver/link/graph.hpp"
#include "driver/link/initializer.hpp"
#include "driver/link/libraries.hpp"
#include "driver/link/portable.hpp"

namespace sunda::driver {

/// Collects the native library's objects, knows what they lack, and links them.
class Linker {
 public:
  struct Linked {
    std::string library;  ///< Looks for what it needs where that is now.
    PortableLibrary portable;
  };

  /// `sources` are the objects of the user's source files. Throws InputError if a library is missing.
  Linker(const Context& context, const std::vector<std::filesystem::path>& sources);

  /// Whether a library or an object defines the symbol.
  bool defines(std::string_view symbol) const;

  void addThunks(std::string object, const std::vector<Initializer>& initializers);

  /// For each of `symbols` that cannot link: which symbol it lacks, and the fix.
  std::map<std::string, std::string> findUnlinkable(const std::vector<std::string>& symbols);

  /// The library holds what the table refers to, and exports only the table.
  Linked link(const std::string& table, std::vector<std::string>& warnings, const api::TypeInfos& typeInfos = {});

 private:
  elf::Object addObject(std::string bytes);
  std::vector<std::string> runnableInitializers(std::vector<std::string>& warnings);
  std::filesystem::path compileTable(const std::string& source) const;
  LinkJob jobFor(const StoredObject& table, const Command& flags) const;
  std::set<std::filesystem::path> indirectLibraries(const std::vector<std::string>& undefined) const;
  Command libraryFlags(const std::set<std::filesystem::path>& indirect) const;
  Command runPathFlags(const std::set<std::filesystem::path>& indirect) const;

  const Context& context_;
  Libraries libraries_;
  SymbolGraph graph_{libraries_};
  std::vector<StoredObject> objects_;
  std::set<std::string> definedBySources_;
  std::vector<Initializer> initializers_;
  std::set<std::string> initializerSymbols_;
};

}  // namespace sunda::driver
