#pragma once

#include <filesystem>
#include <functional>
#include <map>
#include <string>
#include <vector>

#include "driver/bundle/dependencies.hpp"

namespace sunda::driver {

/// Gives a bundle's libraries names of their own. The loader takes the first library of each name that a process has
/// loaded, so under its usual name a bundled one would lose to any other.
class Renaming {
 public:
  virtual ~Renaming() = default;

  /// What the others ask for it by. It depends on the library's content, and on that of all that it needs.
  [[nodiscard]] virtual std::string nameOf(const Dependency& dependency) const = 0;
  /// What it is unpacked as. Its other names are links to that.
  [[nodiscard]] virtual std::string fileOf(const Dependency& dependency) const = 0;
  /// Returns a copy that has its new name, and needs the others by theirs from its own folder.
  [[nodiscard]] virtual std::filesystem::path rewrite(const Dependency& dependency) const = 0;
  /// Makes the binding's own library need them by their new names.
  [[nodiscard]] virtual std::string rewriteOwn(std::string library) const = 0;

  /// A digest of what `rewrite` makes of it.
  [[nodiscard]] const std::string& digestOf(const Dependency& dependency) const { return digests_.at(dependency.name); }

 protected:
  Renaming(const std::vector<Dependency>& dependencies, const std::function<bool(std::string_view)>& keepsName);

  /// The part of a new name that tells one build of a library from another.
  [[nodiscard]] std::string markOf(const Dependency& dependency) const;
  /// Null if the request is for a library that is not bundled.
  [[nodiscard]] const Dependency* find(const std::string& request) const;

 private:
  const std::vector<Dependency>& dependencies_;
  std::map<std::string, std::string> digests_;
};

}  // namespace sunda::driver
