#include "driver/javacpp/platform_settings.hpp"

#include <fmt/format.h>
#include <fmt/ranges.h>
#include <llvm/ADT/STLExtras.h>
#include <llvm/ADT/StringRef.h>

#include <ranges>

#include "support/files.hpp"

namespace sunda::driver {
namespace {

namespace fs = std::filesystem;

template <class T>
void addOnce(std::vector<T>& list, T value) {
  if (!llvm::is_contained(list, value)) list.push_back(std::move(value));
}

std::string withoutBrackets(llvm::StringRef header) { return header.trim().trim("<>\"").str(); }

/// A preset lists the folders of many systems, so those that are missing are no mistake.
void addFolders(std::vector<fs::path>& folders, const std::vector<std::string>& names) {
  std::error_code ignored;
  for (const std::string& name : names) {
    if (fs::is_directory(name, ignored)) addOnce(folders, resolvePath({}, name));
  }
}

/// `X Y` is `X=Y`.
std::string defineOf(llvm::StringRef text) {
  text = text.trim();
  const std::size_t stop = text.find_first_of(" \t(");
  const bool hasParameters = stop != llvm::StringRef::npos && text[stop] == '(' && text.contains(')');
  const std::size_t end = hasParameters ? text.find(')') + 1 : stop;
  return text.substr(0, end).str() + "=" + text.substr(end).trim().str();
}

/// An entry of `link` is `name`, `name@.3` with a version, or `:file`. What follows `#` or `!` is for loading.
void addLibrary(config::Config& config, llvm::StringRef entry) {
  if (entry.starts_with("#") || entry.empty()) return;
  const bool isFile = entry.consume_front(":");
  const auto [name, version] = entry.split(':').first.split('#').first.rtrim('!').split('@');
  if (name.empty()) return;
  // A jar's folder has the file with the version, and no link to it.
  const std::string file = isFile ? (name + version).str() : ("lib" + name + ".so" + version).str();
  const auto hasFile = [&](const fs::path& folder) { return fs::exists(folder / file); };
  const bool isByFile = isFile || (!version.empty() && llvm::any_of(config.libraryDirs, hasFile));
  addOnce(config.libraries, isByFile ? ":" + file : name.str());
}

/// Returns whether the option of `compiler` has a counterpart, or needs none.
bool addCompilerOption(config::Config& config, llvm::StringRef option) {
  if (option.starts_with("-")) {
    config.compileFlags.push_back({.words = splitFlags(option.str())});
    return true;
  }
  if (llvm::is_contained({"cpp17", "cpp20", "cpp23"}, option)) {
    if (!config.standard) config.standard = "c++" + option.drop_front(3).str();
    return true;
  }
  // Every preset inherits `cpp11`, so the older standards are only the least that is needed.
  return llvm::is_contained({"cpp98", "cpp03", "cpp11", "cpp14", "default", "nowarnings", "nodeprecated"}, option);
}

}  // namespace

std::vector<std::string> headersOf(const JavacppSettings& settings) {
  std::vector<std::string> headers;
  for (const char* key : {"platform.cinclude", "platform.include"}) {
    for (const std::string& header : valuesOf(settings, key)) addOnce(headers, withoutBrackets(header));
  }
  return headers;
}

std::vector<std::string> addPlatformSettings(config::Config& config, const JavacppSettings& settings) {
  const auto values = [&](const std::string& name) -> auto& { return valuesOf(settings, "platform." + name); };
  for (const std::string& header : headersOf(settings)) {
    const auto isThis = [&](const std::string& excluded) { return withoutBrackets(excluded) == header; };
    if (llvm::none_of(values("exclude"), isThis)) addOnce(config.headers, header);
  }
  addFolders(config.includeDirs, values("includepath"));
  addFolders(config.libraryDirs, values("linkpath"));
  addFolders(config.libraryDirs, values("preloadpath"));
  // The last definition wins, so the command line's come after these.
  std::vector<std::string> defines;
  for (const std::string& text : values("define")) defines.push_back(defineOf(text));
  config.defines.insert(config.defines.begin(), defines.begin(), defines.end());
  for (const std::string& entry : values("link") | std::views::reverse) addLibrary(config, entry);

  std::vector<std::string> warnings;
  const auto warn = [&](const char* name, const std::vector<std::string>& given, const char* advice) {
    if (given.empty()) return;
    warnings.push_back(fmt::format("@Platform({} = {}) has no effect. {}", name, fmt::join(given, ", "), advice));
  };
  std::vector<std::string> options;
  for (const std::string& option : values("compiler.*") | std::views::reverse) {
    if (!addCompilerOption(config, option)) options.push_back(option);
  }
  warn("compiler", options, "Put the flags in the variable CXXFLAGS.");
  warn("pragma", values("pragma"), "Put it in a header.");
  warn("preload", values("preload"), "What the linked libraries need is loaded with them. Link any other with -l.");
  warn("framework", values("framework"), "No target has frameworks.");
  warn("resource", values("resource"), "The jar has no files for other builds. --bundle packs the libraries.");
  warn("executable", values("executable"), "The jar has no programs.");
  return warnings;
}

}  // namespace sunda::driver
