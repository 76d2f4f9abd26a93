#include "driver/bundle/dependencies.hpp"

#include <llvm/ADT/STLExtras.h>

#include <algorithm>
#include <deque>

#include "driver/inherit/imports.hpp"
#include "driver/platform/platform.hpp"
#include "support/files.hpp"

namespace sunda::driver {
namespace {

namespace fs = std::filesystem;

struct Need {
  std::string request;  ///< A file name, or the path of a library that has no SONAME.
  std::string user;
  std::vector<fs::path> folders;
};

}  // namespace

std::vector<Dependency> findDependencies(const Context& context, const fs::path& library,
                                         const std::vector<std::string>& folders) {
  const Platform& platform = platformOf(context.target);
  std::deque<Need> needs;
  const SharedLibrary root = platform.readSharedLibrary(library).value();
  for (const std::string& request : root.needed)
    needs.push_back({request, "the binding", {folders.begin(), folders.end()}});

  // Breadth first, and the first file of each name wins, as in the loader.
  std::vector<Dependency> dependencies;
  std::set<std::string> names;
  for (; !needs.empty(); needs.pop_front()) {
    const Need& need = needs.front();
    const std::string name = fs::path(need.request).filename();
    if (name.starts_with(kPlaceholderPrefix)) continue;
    if (platform.comesWithTheMachine(context, name) || !names.insert(name).second) continue;
    const std::optional<fs::path> found = findLibrary(context, need.folders, need.request);
    const std::optional<SharedLibrary> read = found ? platform.readSharedLibrary(*found) : std::nullopt;
    if (!found || !read) {
      dependencies.push_back({.name = name, .user = need.user});
      continue;
    }
    const fs::path file = fs::canonical(*found);
    if (const auto same = std::ranges::find(dependencies, file, &Dependency::file); same != dependencies.end()) {
      same->aliases.insert(name);
      continue;
    }
    dependencies.push_back({.name = name, .file = file, .needed = read->needed, .user = need.user});
    // The loader knows a library by its SONAME too, and looks for no other file of that name.
    const std::string soname = fs::path(read->soname).filename();
    if (!soname.empty() && names.insert(soname).second) dependencies.back().aliases.insert(soname);

    std::vector<fs::path> ownFolders = read->runPath;
    llvm::append_range(ownFolders, need.folders);
    for (const std::string& request : read->needed) needs.push_back({request, displayPath(*found), ownFolders});
  }
  for (Dependency& dependency : dependencies) {
    for (const auto& ancestor : context.config.ancestors) {
      const auto bundled = ancestor->target.bundled.find(dependency.name);
      if (bundled != ancestor->target.bundled.end()) dependency.inheritedDigest = bundled->second;
    }
  }
  std::ranges::sort(dependencies, {}, &Dependency::name);
  return dependencies;
}

const Dependency* findRequested(const std::vector<Dependency>& dependencies, const std::string& request) {
  const std::string name = fs::path(request).filename();
  const auto found = llvm::find_if(
      dependencies, [&](const Dependency& each) { return each.name == name || each.aliases.contains(name); });
  return found == dependencies.end() ? nullptr : &*found;
}

}  // namespace sunda::driver
