#pragma once

#include <array>
#include <cstdint>
#include <filesystem>
#include <map>
#include <memory>
#include <optional>
#include <string>
#include <tuple>
#include <vector>

/// What a jar tells a later binding that inherits it. See docs/inheriting.md.
namespace sunda::config::manifest {

/// It rises with any change to these structs, or to what their values mean.
inline constexpr int kFormat = 1;

using Texts = std::vector<std::string>;
using TypeIndex = std::uint32_t;  ///< In Java::types.

struct Type {
  enum class Kind : std::uint8_t { Primitive, Runtime, Generated, Array, Generic };

  Kind kind = Kind::Primitive;
  std::string package;
  Texts names;                   ///< Outermost first.
  std::vector<TypeIndex> parts;  ///< An array's element, or a generic class and then its arguments.

  static auto fields(auto& self) { return std::tie(self.kind, self.package, self.names, self.parts); }
};

/// This and the next have those members of their namesakes in `binding` that another class's code depends on.
struct Parameter {
  TypeIndex type = 0;
  bool isVarargs = false;
  bool isNullable = false;

  static auto fields(auto& self) { return std::tie(self.type, self.isVarargs, self.isNullable); }
};

struct Method {
  std::string name;
  std::uint8_t kind = 0;
  TypeIndex result = 0;
  std::vector<Parameter> parameters;
  bool isProtected = false;
  std::uint8_t converts = 0;

  static auto fields(auto& self) {
    return std::tie(self.name, self.kind, self.result, self.parameters, self.isProtected, self.converts);
  }
};

struct Class {
  TypeIndex type = 0;
  std::optional<TypeIndex> base;
  std::optional<TypeIndex> runtimeBase;
  std::optional<TypeIndex> like;
  std::vector<TypeIndex> interfaces;
  std::vector<TypeIndex> accepted;
  bool isInterface = false;
  Texts enums;
  Texts constants;
  std::vector<Method> methods;

  static auto fields(auto& self) {
    return std::tie(self.type, self.base, self.runtimeBase, self.like, self.interfaces, self.accepted, self.isInterface,
                    self.enums, self.constants, self.methods);
  }
};

/// The classes, which are the same on every target. The global class is there for its enums alone.
struct Java {
  std::vector<Type> types;
  std::vector<Class> classes;

  static constexpr std::array kKeys{"types", "classes"};
  static auto fields(auto& self) { return std::tie(self.types, self.classes); }
};

/// What the whole of a library's functions say of how a class's objects are freed. See plan::Deleters.
struct Freeing {
  bool isCounted = false;
  bool hasFactory = false;
  bool isProven = true;
  std::string deleter;  ///< Empty unless just one function does it.

  static auto fields(auto& self) { return std::tie(self.isCounted, self.hasFactory, self.isProven, self.deleter); }
};

/// A C++ class that has a Java class.
struct Record {
  TypeIndex type = 0;
  std::optional<TypeIndex> superclass;
  std::string header;  ///< The name of the file that defines it. Empty if it is only declared.
  std::string layout;  ///< A digest of its size, fields and virtual methods.
  bool isShifted = false;
  bool isLentToJava = false;
  Freeing freeing;

  static auto fields(auto& self) {
    return std::tie(self.type, self.superclass, self.header, self.layout, self.isShifted, self.isLentToJava,
                    self.freeing);
  }
};

struct Enum {
  std::optional<TypeIndex> type;  ///< Nothing for one that is integer constants.
  bool isPartial = false;

  static auto fields(auto& self) { return std::tie(self.type, self.isPartial); }
};

/// What one target's C++ types became.
struct Types {
  std::map<std::string, Record> records;  ///< By qualified name, as the enums are.
  std::map<std::string, Enum> enums;
  std::map<std::string, TypeIndex> requests;  ///< Callbacks and the like, by their keys.
  Texts intrusivePointers;                    ///< That such a type exists changes how its objects are held.
  /// The aliases that are another integer on another target, each with the api::Primitive that all share.
  std::map<std::string, std::uint8_t> varyingAliases;

  static constexpr std::array kKeys{"records", "enums", "requests", "intrusivePointers", "varyingAliases"};
  static auto fields(auto& self) {
    return std::tie(self.records, self.enums, self.requests, self.intrusivePointers, self.varyingAliases);
  }
};

/// What a native library has for a later one to use. Each list is sorted.
struct Native {
  Texts functions;
  Texts constants;
  Texts variables;
  Texts threadLocals;
  Texts staticMembers;    ///< A digest of each member of a static library that it holds, and that has variables.
  Texts sharedLibraries;  ///< Those that it links, but for the system's.
  bool holdsCppLibrary = false;
  Texts cppLibraryState;  ///< What it uses of that library's that cannot be shared, such as `std::cout`.

  static constexpr std::array kKeys{"functions",     "constants",       "variables",       "threadLocals",
                                    "staticMembers", "sharedLibraries", "holdsCppLibrary", "cppLibraryState"};
  static auto fields(auto& self) {
    return std::tie(self.functions, self.constants, self.variables, self.threadLocals, self.staticMembers,
                    self.sharedLibraries, self.holdsCppLibrary, self.cppLibraryState);
  }
};

/// A CompilerFlag.
struct Flag {
  std::uint8_t kind = 0;
  std::string value;
  Texts words;

  static auto fields(auto& self) { return std::tie(self.kind, self.value, self.words); }
};

/// Those of Config that say how to compile and link. They include the inherited ones.
struct Settings {
  Texts includeDirs;
  Texts defines;
  std::vector<Flag> compileFlags;
  Texts linkFlags;
  Texts libraryDirs;
  Texts libraries;
  Texts pkgConfig;
  std::optional<std::string> standard;

  static constexpr std::array kKeys{"includeDirs", "defines",   "compileFlags", "linkFlags",
                                    "libraryDirs", "libraries", "pkgConfig",    "standard"};
  static auto fields(auto& self) {
    return std::tie(self.includeDirs, self.defines, self.compileFlags, self.linkFlags, self.libraryDirs, self.libraries,
                    self.pkgConfig, self.standard);
  }
};

/// A rule's values by their keys, as sunda.toml has them.
using Rule = std::map<std::string, Texts>;

struct Target {
  /// It changes with whatever a later binding's native library may depend on.
  std::string identity;
  std::map<std::string, std::string> ancestors;  ///< Their identities, by their packages.
  Settings settings;                             ///< Without any that name a path.
  std::vector<Rule> rules;
  std::map<std::string, Texts> headers;  ///< The digests of the bound ones, by their files' names.
  Types types;
  Native native;
  std::map<std::string, std::string> bundled;  ///< Each library's digest, which is in its new name, by its old one.

  static constexpr std::array kKeys{"identity", "ancestors", "settings", "rules",
                                    "headers",  "types",     "native",   "bundled"};
  static auto fields(auto& self) {
    return std::tie(self.identity, self.ancestors, self.settings, self.rules, self.headers, self.types, self.native,
                    self.bundled);
  }
};

struct Manifest {
  int format = kFormat;
  int interface = 0;  ///< The version of what its classes expect from the runtime.
  std::string package;
  std::string globalClass;
  std::map<std::string, Target> targets;
  Java java;

  static constexpr std::array kKeys{"format", "interface", "package", "global", "targets", "java"};
  static auto fields(auto& self) {
    return std::tie(self.format, self.interface, self.package, self.globalClass, self.targets, self.java);
  }
};

/// What only the machine that built a target knows. It is kept beside the jar, which is then the same everywhere.
struct Folders {
  Settings settings;
  std::map<std::string, std::string> headers;  ///< The digests of the bound ones and the inherited ones, by path.

  static constexpr std::array kKeys{"settings", "headers"};
  static auto fields(auto& self) { return std::tie(self.settings, self.headers); }
};

}  // namespace sunda::config::manifest

namespace sunda::config {

/// An earlier binding, on the target that is being built.
struct Ancestor {
  std::filesystem::path jar;  ///< Or a folder with what a jar has.
  std::string package;
  std::string globalClass;
  manifest::Java java;
  manifest::Target target;
  std::optional<manifest::Folders> folders;
};

}  // namespace sunda::config
