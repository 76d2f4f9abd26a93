#pragma once

#include <filesystem>
#include <map>
#include <string>

#include "config/manifest.hpp"
#include "driver/context.hpp"
#include "driver/jar.hpp"

namespace sunda::driver {

/// What a build leaves for later bindings: its manifest, and the notes by which the runtime pairs the two.
class Legacy {
 public:
  /// What came of one target.
  struct Built {
    std::string tables;            ///< A digest of the native tables, and so of the Java too.
    std::filesystem::path folder;  ///< Of its native library, in the jar.
    config::manifest::Types types;
    config::manifest::Native native;
    std::map<std::string, std::string> headers;  ///< See `boundHeaders`.
    std::map<std::string, std::string> bundled;
  };

  Legacy(const config::Config& config, config::manifest::Java java);

  void add(const Context& context, Built built);

  [[nodiscard]] FileTree filesForJar() const;
  /// For the file `foldersName`.
  [[nodiscard]] std::string printFolders() const;

 private:
  config::manifest::Manifest manifest_;
  std::map<std::string, config::manifest::Folders> folders_;
  FileTree notes_;
};

/// The jars that go on the class path beside the binding's own, by their names in the output folder.
std::map<std::string, std::filesystem::path> inheritedJars(const Context& context);

}  // namespace sunda::driver
