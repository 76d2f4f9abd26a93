#include "driver/javacpp/natives.hpp"

#include <llvm/ADT/StringRef.h>

#include <algorithm>

#include "config/java_libraries.hpp"
#include "config/javacpp.hpp"
#include "config/manifest.hpp"
#include "driver/javacpp/java_tool.hpp"
#include "generate.hpp"
#include "support/files.hpp"

namespace sunda::driver {
namespace {

namespace fs = std::filesystem;

/// As in Reader.java.
struct NativesRequest {
  std::vector<std::string> classPath;
  std::vector<std::string> compiled;
  FileTree sources;
  std::map<std::string, std::string> generated;
  std::string platform;
  std::vector<std::string> properties;

  static auto fields(auto& self) {
    return std::tie(self.classPath, self.compiled, self.sources, self.generated, self.platform, self.properties);
  }
};

/// As in ClassFiles.java.
struct ClassesRequest {
  std::vector<std::string> classPath;
  std::vector<std::string> carried;
  FileTree compiled;
  std::string anchor;

  static auto fields(auto& self) { return std::tie(self.classPath, self.carried, self.compiled, self.anchor); }
};

/// The inherited bindings come first, as the user's jars may have JavaCPP's classes of the same names.
std::vector<fs::path> classPathOf(const config::Config& config) {
  std::vector<fs::path> entries;
  for (const auto& ancestor : config.ancestors) entries.push_back(ancestor->jar);
  entries.insert(entries.end(), config.javacpp->classPath.begin(), config.javacpp->classPath.end());
  std::ranges::copy(config::javaLibraries(config), std::back_inserter(entries));
  return entries;
}

FileTree askForClasses(const Context& context, const std::string& command, FileTree compiled) {
  const config::JavacppInput& input = *context.config.javacpp;
  const ClassesRequest request{{input.classPath.begin(), input.classPath.end()},
                               input.carriedClasses,
                               std::move(compiled),
                               context.config.package + ".internal.Natives$"};
  return runJavaTool<FileTree>(context.installation, classPathOf(context.config), command, request);
}

/// Beside generated classes, the headers must be read twice, so it pays to know that there are none.
bool mayHaveNatives(const config::Config& config) {
  const auto mentions = [](llvm::StringRef java) { return java.contains("native"); };
  const config::JavacppInput& input = *config.javacpp;
  return !(input.names.empty() ? input.carriedClasses : input.nativeClasses).empty() ||
         std::ranges::any_of(
             config.rules,
             [&](const config::Rule& rule) { return rule.javaMembers || mentions(rule.javaText.value_or("")); }) ||
         std::ranges::any_of(config.javaSources,
                             [&](const fs::path& file) { return fs::is_directory(file) || mentions(readFile(file)); });
}

api::natives::Natives describeNatives(const Context& context, const Outline& outline) {
  const config::JavacppInput& input = *context.config.javacpp;
  NativesRequest request{.classPath = {input.classPath.begin(), input.classPath.end()},
                         .compiled = input.carriedClasses,
                         .generated = outline.cppTypes,
                         .platform = context.target.name,
                         .properties = input.properties};
  for (const api::SourceFile& source : outline.java) request.sources[source.path] = source.text;
  auto natives =
      runJavaTool<api::natives::Natives>(context.installation, classPathOf(context.config), "natives", request);
  natives.areWholeApi = input.bindsOnlyNatives;
  return natives;
}

}  // namespace

void settleForNatives(config::Config& config, const std::vector<std::string>& nativeClasses,
                      const Installation& installation) {
  // Classes of one package may be built apart, so each build's own classes go in a package named after its first.
  const llvm::StringRef first = llvm::StringRef(nativeClasses.front()).split('$').first;
  const llvm::StringRef name = first.substr(first.rfind('.') + 1);
  if (config.package.empty()) config.package = first.drop_back(name.size()).str() + name.lower() + "_natives";
  config.globalClass = config.package + "." + name.str();
  config.hasNameTable = true;

  // JavaCPP's own code includes these first, so a header may count on them.
  using Kind = config::CompilerFlag::Kind;
  for (const fs::path& folder : {installation.jniDir(), installation.jniDir() / "linux"})
    config.compileFlags.push_back({.words = {"-idirafter" + folder.string()}});
  for (const char* header : {"jni.h", "stddef.h", "stdint.h", "stdlib.h", "string.h", "exception", "memory", "new"})
    config.compileFlags.push_back({Kind::ForcedInclude, header, {"-include", header}});
}

api::Api readWithNatives(const Context& context, api::natives::Natives& natives,
                         const std::function<api::Api(api::natives::Natives*)>& read) {
  if (!context.config.javacpp) return read(nullptr);
  if (context.config.javacpp->bindsOnlyNatives) {
    natives = describeNatives(context, {});
    return read(&natives);
  }
  if (!mayHaveNatives(context.config)) return read(nullptr);
  natives = describeNatives(context, outline(read(nullptr), context.config, context.target));
  const auto hasMethods = [](const api::natives::Class& each) { return !each.methods.empty(); };
  if (std::ranges::any_of(natives.classes, hasMethods)) return read(&natives);
  natives = {};
  return read(nullptr);
}

std::string identifyCarried(const config::Config& config) { return config.javacpp ? config.javacpp->digest : ""; }

std::vector<fs::path> classPathOfCarried(const Context& context) {
  const config::JavacppInput* input = context.config.javacpp.get();
  if (input == nullptr) return {};
  std::vector<fs::path> entries = input->classPath;
  if (input->carriedClasses.empty()) return entries;
  const fs::path folder = context.cache.scratchPath("carried-classes");
  for (const auto& [path, bytes] : askForClasses(context, "open", {})) writeFile(folder / path, bytes);
  entries.insert(entries.begin(), folder);
  return entries;
}

FileTree withCarried(const Context& context, FileTree compiled) {
  return context.config.javacpp ? askForClasses(context, "rewrite", std::move(compiled)) : std::move(compiled);
}

}  // namespace sunda::driver
