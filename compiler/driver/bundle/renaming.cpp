#include "driver/bundle/renaming.hpp"

#include <llvm/ADT/STLExtras.h>
#include <llvm/ADT/SetVector.h>

#include "support/digest.hpp"

namespace sunda::driver {

Renaming::Renaming(const std::vector<Dependency>& dependencies, const std::function<bool(std::string_view)>& keepsName)
    : dependencies_(dependencies) {
  std::map<const Dependency*, std::string> contents;
  for (const Dependency& dependency : dependencies)
    contents[&dependency] =
        dependency.inheritedDigest.empty() ? digestFile(dependency.file) : dependency.inheritedDigest;
  for (const Dependency& dependency : dependencies) {
    llvm::SetVector<const Dependency*> reached;
    reached.insert(&dependency);
    std::vector<std::string> parts;
    for (std::size_t i = 0; i < reached.size(); ++i) {
      parts.push_back(reached[i]->name + contents.at(reached[i]));
      for (const std::string& request : reached[i]->needed) {
        // Two bundles that differ only in libraries which keep their names can still share the rest.
        const Dependency* needed = find(request);
        if (needed != nullptr && !keepsName(needed->name)) reached.insert(needed);
      }
    }
    digests_[dependency.name] = dependency.inheritedDigest.empty() ? digestValues(parts) : dependency.inheritedDigest;
  }
}

std::string Renaming::markOf(const Dependency& dependency) const {
  constexpr std::size_t length = 12;
  return digestOf(dependency).substr(0, length);
}

const Dependency* Renaming::find(const std::string& request) const { return findRequested(dependencies_, request); }

}  // namespace sunda::driver
