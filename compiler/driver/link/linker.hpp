#pragma once

#include <filesystem>
#include <future>
#include <map>
#include <set>
#include <string>
#include <string_view>
#include <vector>

#include "api/type_info.hpp"
#include "driver/context.hpp"
#include "driver/inherit/shared_symbols.hpp"
#include "driver/link/graph.hpp"
#include "driver/link/initializer.hpp"
#include "driver/link/libraries.hpp"
#include "driver/link/linked.hpp"

namespace sunda::driver {

/// Collects the native library's objects, knows what they lack, and links them.
class Linker {
 public:
  using Linked = driver::Linked;

  /// Compiles the user's source files, and starts on the runtime's glue.
  Linker(const Context& context, const Libraries& libraries);

  /// Whether a library or an object defines the symbol.
  bool defines(std::string_view symbol) const;

  void addThunks(std::string object, const std::vector<Initializer>& initializers);

  /// For each of `symbols` that cannot link: which symbol it lacks, and the fix.
  std::map<std::string, std::string> findUnlinkable(const std::vector<std::string>& symbols);

  /// The library holds what the table refers to. It exports the table, and what it shares with the libraries
  /// and with later bindings.
  /// Throws InputError if an initialiser cannot link.
  Linked link(const std::string& table, std::vector<std::string>& warnings, const api::TypeInfos& typeInfos = {});

 private:
  Object addSource(const std::filesystem::path& source);
  void awaitGlue();
  Object addObject(std::string bytes);
  Sharings chooseSharings();
  std::vector<std::string> runnableInitializers(const Sharings& sharings);
  std::filesystem::path compileTable(const std::string& source) const;
  Linked runJob(LinkJob job, const std::vector<std::string>& undefined) const;
  LinkJob commonJob(const Sharings& sharings, const StoredObject& table, std::set<std::string> exports) const;

  const Context& context_;
  const Libraries& libraries_;
  const Platform& platform_ = libraries_.platform();
  std::future<std::vector<std::filesystem::path>> glue_;
  SymbolGraph graph_{libraries_};
  SharedSymbols shared_{context_, libraries_, graph_};
  Substitutes substitutes_ = libraries_.inputs().substitutes;
  std::vector<std::string> objects_;
  std::set<std::string> definedBySources_;
  std::set<std::string> replacedBySources_;  ///< Those that are not weak.
  std::set<std::string> sharedData_;         ///< Data that an object and a shared library both define.
  std::vector<Initializer> initializers_;
  std::set<std::string> initializerSymbols_;
};

}  // namespace sunda::driver
