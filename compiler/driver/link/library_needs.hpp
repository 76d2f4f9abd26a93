#pragma once

#include <functional>
#include <set>
#include <string>
#include <vector>

#include "driver/link/libraries.hpp"

namespace sunda::driver {

/// What the shared libraries leave for their user to define.
struct LibraryNeeds {
  /// The symbols that the native library must export for them.
  std::set<std::string> exports;
  /// C++ that defines the functions which nothing else does. Each throws, where the loader would end the process.
  std::string standIns;
};

/// `replacements` are what the user's sources define, and `isOurs` says whether the native library can define a symbol.
LibraryNeeds findLibraryNeeds(const Libraries& libraries, const std::set<std::string>& replacements,
                              const std::function<bool(const std::string&)>& isOurs,
                              std::vector<std::string>& warnings);

}  // namespace sunda::driver
