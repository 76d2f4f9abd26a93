#pragma once

#include <string>
#include <tuple>
#include <vector>

namespace sunda::driver {

/// The native library as a bundle holds it: it looks for what it needs in its own folder.
struct PortableLibrary {
  std::string bytes;
  /// Where what it needs is on this machine, in the loader's order.
  std::vector<std::string> searchFolders;

  static auto fields(auto& self) { return std::tie(self.bytes, self.searchFolders); }
};

}  // namespace sunda::driver
