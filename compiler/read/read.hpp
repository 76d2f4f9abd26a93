#pragma once

#include <filesystem>
#include <functional>
#include <optional>
#include <set>
#include <string>
#include <string_view>
#include <vector>

#include "api/api.hpp"

namespace sunda::api::natives {
struct Natives;
}

namespace sunda::read {

/// A class or function template to instantiate.
struct Instantiation {
  std::string name;       ///< Qualified: `api::twice`, `api::Tensor::item`, `api::Box`.
  std::string arguments;  ///< `int`, `float, 3`.
  std::string place;      ///< Where it was asked for, for errors.
  /// If set, `arguments` is a pattern: each class that this accepts, by its qualified name, is tried as the argument.
  std::function<bool(std::string_view)> isWanted;
  bool isOptional = false;  ///< It is no error if there is no such instance.
};

/// What JavaCPP's profile asks of the reader.
struct JavacppRequest {
  std::set<std::string> mappedNames;  ///< The aliases and macros for api::Type::mappedAlias, without spaces.
  std::vector<std::string> macros;    ///< For Api::namedMacros.
  /// If set, the files whose paths it accepts are the only roots.
  std::function<bool(std::string_view)> isBoundHeader;
};

struct Request {
  /// The compiler's path and its flags, with no input or output. Every size is that of the target which they name.
  std::vector<std::string> command;
  /// Absolute paths, or names to find on the include path.
  std::vector<std::string> headers;
  /// Every header below these that is included is a root.
  std::vector<std::filesystem::path> folders;
  /// Hand-written headers. They are roots, but what they include is not.
  std::vector<std::string> extraHeaders;
  /// Source files that are compiled into the binding. Their bodies say what functions demand of their arguments.
  std::vector<std::filesystem::path> sources;
  std::vector<Instantiation> instantiations;
  std::optional<JavacppRequest> javacpp;
  /// Texts to read as types, for Api::namedTypes. A backslash in them is ignored.
  std::vector<std::string> types;
  /// Whether a linked library or source file defines a symbol. It tells a C header from a C++ one.
  std::function<bool(std::string_view)> isDefined;
  /// Whether a rule leaves out this class or template, by its qualified name, so that it need not be read.
  std::function<bool(std::string_view)> isSkipped;
  /// The same for one that is no root. The rules of inherited bindings count for those too.
  std::function<bool(std::string_view)> isSkippedOutsideRoots;
  /// Whether an inherited binding has bound this file, by its path. It is then a root only if it is named.
  std::function<bool(const std::string&)> isInheritedHeader;
  /// Whether one has a class for this one, by its qualified name. No members can be added to that.
  std::function<bool(const std::string&)> isInheritedClass;
  /// Whether to find the types of a function-like macro, by its name. If unset, those of all are found.
  std::function<bool(std::string_view)> isWantedMacro;
  /// The rules list what is wanted: no template arguments are proposed, no budget applies, and structs keep their tags.
  bool hasNameTable = false;
  /// Java's `native` methods, if any. They get their types and functions.
  api::natives::Natives* natives = nullptr;

  [[nodiscard]] bool skips(const api::Declaration& declaration) const {
    const auto& test = declaration.isRoot || !isSkippedOutsideRoots ? isSkipped : isSkippedOutsideRoots;
    return test && test(declaration.qualifiedName);
  }
};

/// Parses the headers. Throws InputError if one is missing or broken.
api::Api readApi(const Request& request);

}  // namespace sunda::read
