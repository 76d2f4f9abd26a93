#pragma once

#include <string>
#include <tuple>
#include <vector>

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

}  // namespace sunda::driver
