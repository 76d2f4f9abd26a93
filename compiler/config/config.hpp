#pragma once

#include <cstdint>
#include <filesystem>
#include <map>
#include <memory>
#include <optional>
#include <string>
#include <vector>

#include "config/flags.hpp"

namespace sunda::config {

/// Who frees what a raw pointer or reference result points at. It covers `T**` and `T*&` out-parameters too.
enum class Returns : std::uint8_t { Owned, Borrowed, Independent, Copy, Keeping };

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
  Array,
  Slice,
  Elements,
};

/// What an enum becomes.
enum class EnumForm : std::uint8_t {
  Enum,    ///< A Java enum, with overloads that take its integer.
  Strict,  ///< A Java enum alone.
  Int,     ///< Integer constants.
};

/// One `[[rule]]`. Where several set the same key for a declaration, the last wins.
struct Rule {
  std::string place;         ///< `sunda.toml:12`
  bool isInherited = false;  ///< It comes from an earlier binding, so it need not match anything.
  std::vector<std::string> match;
  std::vector<std::string> derivedFrom;  ///< If given, only classes with such a base match.

  std::optional<bool> skip;
  std::optional<bool> onlyIfUsed;
  std::optional<bool> hidden;
  std::optional<bool> overridable;
  std::optional<bool> shifted;  ///< A later binding's subclass may have it at another address than its own.
  std::optional<std::string> rename;
  std::vector<std::string> instantiate;      ///< Template argument lists: `int`, `float, 3`.
  std::vector<std::string> instantiateEach;  ///< Patterns for classes, each of which is one such list.
  std::optional<EnumForm> enumForm;

  std::optional<std::string> check;  ///< A C++ function that is called first, and throws to refuse.
  std::optional<bool> critical;      ///< It returns at once, and never calls Java.
  std::optional<Returns> returns;
  std::vector<std::string> takes;        ///< Parameters whose object C++ will free.
  std::vector<std::string> keeps;        ///< Parameters whose address C++ stores.
  std::vector<std::string> transient;    ///< Parameters that C++ uses only during the call.
  std::vector<std::string> destroys;     ///< Parameters, or `this`, whose object the call frees.
  std::optional<std::string> freedBy;    ///< `free`: the C++ function that frees the result.
  std::vector<std::string> invalidates;  ///< Parameters, or `this`, whose views the call ends.
  std::vector<std::string> notNull;
  std::vector<std::string> lengths;    ///< `length`: each is `data: size`.
  std::optional<std::string> onError;  ///< What a callback that has thrown returns to C++.
  std::optional<bool> borrows;         ///< Objects of the class point into what they were made from.
  std::optional<bool> handle;
  std::optional<bool> threadBound;
  std::optional<bool> wakesCalls;

  std::optional<Family> family;
  std::optional<std::string> crossesAs;  ///< `as`: the C++ type that Java sees in its place.
  std::vector<std::string> accepts;      ///< C++ types that Java may pass in its place.
  std::optional<std::string> extends;    ///< A hand-written Java class.
  std::optional<std::filesystem::path> cppMembers;
  std::optional<std::filesystem::path> javaMembers;

  // These are for JavaCPP's profile, which turns them into changes to the declarations.
  std::optional<bool> define;  ///< A template instance is bound even if nothing uses it.
  std::optional<bool> constructible;
  std::vector<std::string> pointerTypes;  ///< What Java has for a pointer or reference to the type.
  std::vector<std::string> valueTypes;    ///< What Java has for its values.
  std::optional<bool> cast;               ///< Those are the same memory, and not conversions.
  std::vector<std::string> macroTypes;    ///< A macro's result and parameters.
  std::vector<std::string> annotations;
  std::vector<std::string> lines;       ///< Of a header: pairs of patterns for a first and a last line.
  std::optional<std::string> javaText;  ///< Java members, in place of the declaration's own.
};

inline constexpr const char* defaultStandard = "c++20";

struct Ancestor;
struct JavacppInput;
struct TargetSettings;

/// One build's settings, from `sunda.toml` or from flags. Paths are absolute.
struct Config {
  std::filesystem::path file;  ///< That `sunda.toml`, if any.
  std::string package;
  std::string globalClass;  ///< Fully qualified. Defaults to `PACKAGE.global.LAST`, after the package's last name.
  /// Absolute paths, or names to find on the include path.
  std::vector<std::string> headers;
  std::vector<std::filesystem::path> bindDirs;  ///< Every header below these that is included is bound.
  std::vector<std::filesystem::path> includeDirs;
  std::vector<std::string> defines;
  std::vector<CompilerFlag> compileFlags;  ///< From the library's own build, where no other setting has them.
  Command linkFlags;                       ///< Likewise.
  std::vector<std::filesystem::path> libraryDirs;
  std::vector<std::string> libraries;
  std::vector<std::string> pkgConfig;
  std::vector<std::filesystem::path> sources;
  std::vector<std::filesystem::path> javaSources;
  std::optional<std::filesystem::path> globalMembers;
  std::optional<std::filesystem::path> presetMembers;
  std::optional<std::string> gauge;                       ///< A C++ function that reports memory which is not resident.
  std::optional<std::string> standard;                    ///< If unset, that of a package, or else the default.
  std::vector<std::string> targets;                       ///< Their names. Empty for the platform that Sunda runs on.
  std::map<std::string, std::filesystem::path> sysroots;  ///< By target, where it is not Sunda's own.
  std::vector<TargetSettings> targetSettings;
  std::filesystem::path output;
  bool bundles = false;  ///< The jar holds the libraries that the binding needs. It changes nothing that is compiled.
  std::filesystem::path dumpFolder;  ///< Where to write the result of each phase, if anywhere.

  std::vector<Rule> rules;  ///< The `[[rule]]`s, then one for each row of the name table.
  /// Such a binding follows a published API, so it has only the additions that its rules ask for.
  bool hasNameTable = false;
  std::vector<std::filesystem::path> inherits;  ///< The jars of the bindings that this one builds on.
  /// What the driver has read from those for one target, and from theirs. Each comes after those that it builds on.
  std::vector<std::shared_ptr<const Ancestor>> ancestors;
  std::shared_ptr<const JavacppInput> javacpp;  ///< Null unless the build takes JavaCPP's input or conventions.

  /// Where `sunda.toml` names each header, library and package, for errors.
  std::map<std::string, std::string> places;
};

/// A `[target.NAME]` table. `settingsFor` adds it to the common settings.
struct TargetSettings {
  std::string target;
  Config additions;
  std::optional<std::filesystem::path> compileCommands;
  /// Its first bad value, such as a missing file. That stops only a build for this target.
  std::optional<std::string> problem;
};

}  // namespace sunda::config
