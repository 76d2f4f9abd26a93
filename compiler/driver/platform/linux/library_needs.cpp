#include "driver/platform/linux/library_needs.hpp"

#include <fmt/format.h>
#include <llvm/Demangle/Demangle.h>

#include "driver/platform/stand_ins.hpp"

namespace sunda::driver {
namespace {

/// The process has these before any binding is loaded.
bool isTheJvms(std::string_view symbol) { return symbol.starts_with("JNI_") || symbol.starts_with("JVM_"); }

}  // namespace

LibraryNeeds findLibraryNeeds(const Libraries& libraries, SymbolGraph& graph, const std::set<std::string>& replacements,
                              std::vector<std::string>& warnings) {
  LibraryNeeds needs;
  for (const std::string& symbol : replacements) {
    const Libraries::Provider* provider = libraries.find(symbol);
    if (provider != nullptr && provider->file->shared && !provider->file->isSystem) needs.exports.insert(symbol);
  }
  for (const Libraries::File& file : libraries.files()) {
    if (!file.shared || file.isSystem) continue;
    const std::string library = file.path.filename();
    std::vector<std::string> missing;
    for (const auto& [symbol, isVersioned, isRequiredFunction] : file.shared->imports) {
      const Libraries::Provider* provider = libraries.find(symbol);
      if (isVersioned || (provider != nullptr && provider->file->shared)) continue;
      if ((graph.defines(symbol) || provider != nullptr) && graph.findMissing({symbol}).empty()) {
        needs.exports.insert(symbol);
      } else if (isRequiredFunction && provider == nullptr && libraries.hasAllDependencies() && !isTheJvms(symbol) &&
                 needs.exports.insert(symbol).second) {
        needs.standIns += printStandIn(needs.exports.size(), symbol, library);
        missing.push_back(symbol);
      }
    }
    if (missing.empty()) continue;
    warnings.push_back(fmt::format(
        "{} calls '{}'{}, which no linked library defines, so a call that gets there throws. Link the library that "
        "has it (-l), or compile its source file (--source).",
        library, llvm::demangle(missing.front()),
        missing.size() > 1 ? fmt::format(" and {} more", missing.size() - 1) : ""));
  }
  return needs;
}

}  // namespace sunda::driver
