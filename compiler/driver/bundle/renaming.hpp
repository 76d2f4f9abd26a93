#pragma once

#include <filesystem>
#include <map>
#include <string>
#include <vector>

#include "driver/bundle/dependencies.hpp"
#include "driver/context.hpp"

namespace sunda::driver {

/// Gives a bundle's libraries names of their own. The loader takes the first library of each name that a process has
/// loaded, so under its usual name a bundled one would lose to any other.
class Renaming {
 public:
  Renaming(const Context& context, const std::vector<Dependency>& dependencies);

  /// `libz-1a2b3c4d5e6f.so.1` for `libz.so.1`. It depends on the library's content, and on that of all that it needs.
  [[nodiscard]] std::string nameOf(const Dependency& dependency) const;
  /// A digest of what `rewrite` makes of it.
  [[nodiscard]] const std::string& digestOf(const Dependency& dependency) const { return digests_.at(dependency.name); }

  /// Returns a copy that has its new name, needs the others by theirs, and has no run path.
  [[nodiscard]] std::filesystem::path rewrite(const Dependency& dependency) const;
  /// Makes the binding's own library need them by their new names.
  void rewriteOwn(const std::filesystem::path& library) const;

 private:
  void patch(const std::filesystem::path& library, const Command& flags, const std::string& name) const;
  [[nodiscard]] const Dependency* find(const std::string& request) const;

  const Context& context_;
  const std::vector<Dependency>& dependencies_;
  std::map<std::string, std::string> digests_;
  std::filesystem::path symbolNames_;  ///< A file of old and new names, if any symbol gets one.
};

}  // namespace sunda::driver
