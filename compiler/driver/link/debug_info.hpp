#pragma once

#include <filesystem>
#include <map>
#include <optional>
#include <string>
#include <tuple>

#include "api/layout.hpp"

namespace sunda::driver {

/// A type as a library's debug information has it.
struct BuiltLayout {
  api::Layout layout;
  std::string producer;  ///< The compiler. GCC adds its flags, without the macros.
  bool hasOldString = false;

  static auto fields(auto& self) { return std::tie(self.layout, self.producer, self.hasOldString); }
};

/// The first thing that the two put in different places, for a message.
std::optional<std::string> difference(const api::Layout& ours, const api::Layout& built);

/// The `expected` types that the library's debug information has, with the expected layout if any of its files has
/// that. The information may be in the library, or in a package of debug symbols.
std::map<std::string, BuiltLayout> findLayouts(const std::filesystem::path& library, const api::Layouts& expected);

}  // namespace sunda::driver
