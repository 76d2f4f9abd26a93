#pragma once

#include <filesystem>
#include <string>
#include <vector>

#include "config/config.hpp"

namespace sunda::config {

/// A setting of a preset that changes nothing here, and that the report lists.
struct IdleSetting {
  std::string name;
  std::string place;
  std::string reason;
};

/// The part of a build that comes from JavaCPP's world: compiled classes, and its conventions.
struct JavacppInput {
  std::vector<std::string> names;                ///< Of `--javacpp`: classes, `pkg.*` or `pkg.**`.
  std::vector<std::filesystem::path> classPath;  ///< Folders and jars.
  std::vector<std::string> properties;           ///< `KEY=VALUE`, with JavaCPP's keys.

  // The driver fills in the rest, for one target.

  std::vector<std::string> classes;        ///< The binary names of all that `names` stand for.
  std::vector<std::string> nativeClasses;  ///< Those with `native` methods.
  /// Those that go from the class path into the jar: the named ones, and the hand-written ones that they need.
  std::vector<std::string> carriedClasses;
  bool bindsOnlyNatives = false;  ///< No preset is named, so the classes are the whole Java side.
  std::string preset;             ///< The preset class that is built, if any.
  std::string helper;             ///< What the global class extends, if not the preset.
  /// The headers' declarations get JavaCPP's names and signatures.
  bool hasProfile = false;
  /// If there are any, only these headers' own declarations are bound. Each is the end of a path.
  std::vector<std::string> boundHeaders;
  bool hasHandWrittenCode = false;   ///< The carried classes are more than the preset's rules.
  bool nestsClasses = false;         ///< All classes are members of the global class.
  std::vector<std::string> imports;  ///< Whole statements, for the classes that have `java-text`.
  std::string globalText;            ///< That of the global class, once the rules are resolved.
  std::vector<IdleSetting> idleSettings;
  std::vector<std::string> warnings;  ///< Of the settings that cannot be honoured.
  /// Of the classes' content, and of all else here that bears on the output.
  std::string digest;
};

/// Whether the path ends with the header's name, as an `#include` would give that.
bool isHeader(std::string_view path, std::string_view header);

/// The entries of a class path, from `folder`. As for `java`, `DIR/*` is the jars in it. Throws InputError if one is
/// missing.
std::vector<std::filesystem::path> splitClassPath(const std::filesystem::path& folder, const std::string& text);

}  // namespace sunda::config
