#include "config/values.hpp"

#include <fmt/format.h>
#include <llvm/ADT/StringExtras.h>

#include <algorithm>

#include "support/files.hpp"

namespace sunda::config {
namespace {

bool isAmong(llvm::StringRef word, llvm::StringRef words) { return llvm::is_contained(llvm::split(words, ' '), word); }

bool isJavaKeyword(std::string_view word) {
  return isAmong(word,
                 "_ abstract assert boolean break byte case catch char class const continue default do double else "
                 "enum extends false final finally float for goto if implements import instanceof int interface long "
                 "native new null package private protected public return short static strictfp super switch "
                 "synchronized this throw throws transient true try void volatile while");
}

/// Letters beyond ASCII are left for the compilers to judge.
bool isIdentifier(std::string_view name) {
  const auto isPart = [](char c) { return llvm::isAlnum(c) || c == '_' || c == '$' || !llvm::isASCII(c); };
  return !name.empty() && !llvm::isDigit(name.front()) && std::ranges::all_of(name, isPart);
}

}  // namespace

Problem checkJavaIdentifier(std::string_view name) {
  if (isJavaKeyword(name)) return fmt::format("'{0}' is a Java keyword. Choose another name, such as '{0}_'.", name);
  if (isIdentifier(name)) return std::nullopt;
  return fmt::format("'{}' is not a Java name. Use letters, digits and '_', and start with a letter.", name);
}

Problem checkJavaPackage(std::string_view name) {
  if (name.empty() || name.starts_with('.') || name.ends_with('.') || llvm::StringRef(name).contains("..")) {
    return fmt::format("'{}' lacks a part. Write names with single dots between them, like 'com.example'.", name);
  }
  for (const llvm::StringRef part : llvm::split(name, '.')) {
    if (const Problem problem = checkJavaIdentifier(part)) {
      return part == llvm::StringRef(name) ? *problem : fmt::format("in '{}', {}", name, *problem);
    }
  }
  if (name == "java" || name.starts_with("java.")) return "Java reserves the package 'java'. Choose another.";
  return std::nullopt;
}

Problem checkJavaClass(std::string_view name) {
  if (Problem problem = checkJavaPackage(name)) return problem;
  const auto [package, simpleName] = llvm::StringRef(name).rsplit('.');
  if (simpleName.empty()) return fmt::format("'{0}' has no package. Write it in full, like 'demo.global.{0}'.", name);
  if (isAmong(simpleName, "permits record sealed var yield")) {
    return fmt::format("Java allows no class named '{}'. Choose another name.", simpleName.str());
  }
  return std::nullopt;
}

Problem checkStandard(std::string_view standard) {
  llvm::StringRef year = standard;
  if ((year.consume_front("c++") || year.consume_front("gnu++")) && isAmong(year, "17 20 23 26 1z 2a 2b 2c")) {
    return std::nullopt;
  }
  return fmt::format("'{}' is not a supported standard. Use c++17, c++20, c++23 or c++26, or gnu++ with one of those.",
                     standard);
}

Problem checkDefine(std::string_view define) {
  if (isIdentifier(define.substr(0, define.find_first_of("=(")))) return std::nullopt;
  return fmt::format("'{}' does not define a macro. Write NAME or NAME=VALUE.", define);
}

Problem checkFunctionName(std::string_view name) {
  llvm::StringRef rest = name;
  rest.consume_front("::");
  if (llvm::all_of(llvm::split(rest, "::"), [](llvm::StringRef part) { return isIdentifier(part); })) {
    return std::nullopt;
  }
  return fmt::format("'{}' is not the name of a C++ function. Write only the name, like 'gpu::bytesInUse'.", name);
}

std::string defaultGlobalClass(std::string_view package) {
  return fmt::format("{}.global.{}", package, package.substr(package.rfind('.') + 1));
}

std::string resolveHeader(const std::filesystem::path& folder, const std::string& header) {
  const std::filesystem::path path = resolvePath(folder, header);
  return std::filesystem::is_regular_file(path) ? path.string() : header;
}

std::string placePrefix(const Config& config, const std::string& value) {
  const auto place = config.places.find(value);
  return place == config.places.end() ? "" : place->second + ": ";
}

}  // namespace sunda::config
