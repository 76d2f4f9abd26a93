#pragma once

#include <map>
#include <string>
#include <tuple>
#include <vector>

#include "config/manifest.hpp"
#include "driver/link/link_job.hpp"

namespace sunda::driver {

/// How to make the native library as a bundle holds it, looking for what it needs in its own folder. Only a build that
/// bundles runs this link.
struct PortableLibrary {
  LinkJob link;
  /// Where what it needs is on this machine, in the loader's order.
  std::vector<std::string> searchFolders;

  static auto fields(auto& self) { return std::tie(self.link, self.searchFolders); }
};

struct Linked {
  std::string library;  ///< Looks for what it needs where that is now.
  PortableLibrary portable;
  /// Files beside it, by name, that tell the runtime of what it needs. A bundle does without.
  std::map<std::string, std::string> notes;
  config::manifest::Native native;

  static auto fields(auto& self) { return std::tie(self.library, self.portable, self.notes, self.native); }
};

}  // namespace sunda::driver
