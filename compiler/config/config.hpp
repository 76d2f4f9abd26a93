#pragma once

#include <cstdint>
#include <filesystem>
#include <map>
#include <optional>
#include <string>
#include <vector>

namespace sunda::config {

/// Who frees what a raw pointer or reference result points at. It covers `T**` and `T*&` out-parameters too.
enum class Returns : std::uint8_t { Owned, Borrowed, Independent, Copy };

/// The standard type that a library's own type behaves like.
enum class Family : std::uint8_t {
  UniquePointer,
  SharedPointer,
  IntrusivePointer,
  Span,
  Optional,
  StringView,
  Vector,
  Map,
  Set,
};

/// One `[[rule]]`. Where several set the same key for a declaration, the last wins.
struct Rule {
  std::string place;  ///< `sunda.toml:12`
  std::vector<std::string> match;

  std::optional<bool> skip;
  std::optional<std::string> rename;
  std::vector<std::string> instantiate;  ///< Template argument lists: `int`, `float, 3`.
  std::optional<bool> enumAsInt;         ///< `enum = "int"` or `"enum"`.

  std::optional<Returns> returns;
  std::vector<std::string> takes;      ///< Parameters whose object C++ will free.
  std::vector<std::string> keeps;      ///< Parameters whose address C++ stores.
  std::vector<std::string> transient;  ///< Parameters that C++ uses only during the call.
  std::optional<bool> borrows;         ///< Objects of the class point into what they were made from.
  std::optional<bool> handle;
  std::optional<bool> threadBound;

  std::optional<Family> family;
  std::optional<std::filesystem::path> cppMembers;
  std::optional<std::filesystem::path> javaMembers;
};

/// One build's settings, from `sunda.toml` or from flags. Paths are absolute.
struct Config {
  std::string package;
  std::string globalClass;  ///< Fully qualified. Defaults to `PACKAGE.global.LAST`, after the package's last name.
  /// Absolute paths, or names to find on the include path.
  std::vector<std::string> headers;
  std::vector<std::filesystem::path> includeDirs;
  std::vector<std::string> defines;
  std::vector<std::filesystem::path> libraryDirs;
  std::vector<std::string> libraries;
  std::vector<std::string> pkgConfig;
  std::vector<std::filesystem::path> sources;
  std::string standard = "c++20";
  std::filesystem::path output;

  std::vector<Rule> rules;

  /// Where `sunda.toml` names each header, library and package, for errors.
  std::map<std::string, std::string> places;
};

}  // namespace sunda::config
