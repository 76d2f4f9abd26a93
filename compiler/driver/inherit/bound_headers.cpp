#include "driver/inherit/bound_headers.hpp"

#include <fmt/format.h>
#include <llvm/ADT/STLExtras.h>
#include <llvm/ADT/StringExtras.h>

#include <set>

#include "config/manifest.hpp"
#include "support/digest.hpp"
#include "support/files.hpp"

namespace sunda::driver {
namespace {

/// It is in the jar, which must be the same whatever encoding and line ends an editor has saved the header with.
std::string digestHeader(const std::string& file) {
  // A setting of a preset has its class for a place.
  std::string text = std::filesystem::is_regular_file(file) ? readFile(file) : "";
  std::erase_if(text, [](char c) { return !llvm::isPrint(c); });
  return digestBytes(text);
}

}  // namespace

std::map<std::string, std::string> boundHeaders(const api::Api& api) {
  std::map<std::string, std::string> headers;
  const auto note = [&](const auto& declaration) {
    const std::string& file = declaration.location.file;
    if (declaration.isRoot && !file.empty() && !headers.contains(file)) headers[file] = digestHeader(file);
  };
  llvm::for_each(api.functions, note);
  llvm::for_each(api.variables, note);
  llvm::for_each(api.typedefs, note);
  llvm::for_each(api.enums, note);
  llvm::for_each(api.skips, note);
  for (const api::Record& record : api.records) {
    // An alias makes an instance a root, wherever its template is.
    if (record.templateName.empty()) note(record);
    llvm::for_each(record.functions, note);
  }
  return headers;
}

bool isInheritedHeader(const config::Config& config, const std::string& path) {
  return llvm::any_of(config.ancestors, [&](const auto& ancestor) {
    if (ancestor->folders && ancestor->folders->headers.contains(path)) return true;
    const auto namesakes = ancestor->target.headers.find(std::filesystem::path(path).filename());
    return namesakes != ancestor->target.headers.end() && llvm::is_contained(namesakes->second, digestHeader(path));
  });
}

void warnOfChangedHeaders(const config::Config& config, const api::Api& api, std::vector<std::string>& warnings) {
  std::set<std::string> read;
  for (const std::string& file : config.ancestors.empty() ? std::vector<std::string>() : api.files)
    read.insert(resolvePath({}, file));
  for (const auto& ancestor : config.ancestors) {
    if (!ancestor->folders) continue;
    const auto changed = llvm::find_if(ancestor->folders->headers, [&](const auto& header) {
      return read.contains(header.first) && digestHeader(header.first) != header.second;
    });
    if (changed == ancestor->folders->headers.end()) continue;
    warnings.push_back(fmt::format(
        "{} has changed since {} was built, so the two bindings may run different code. Build that one again.",
        displayPath(changed->first), displayPath(ancestor->jar)));
  }
}

}  // namespace sunda::driver
