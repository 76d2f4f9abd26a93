#include "plan/hand_written.hpp"

#include <fmt/format.h>
#include <llvm/ADT/StringExtras.h>
#include <llvm/Support/JSON.h>

#include <algorithm>

#include "config/java_libraries.hpp"
#include "support/error.hpp"
#include "support/files.hpp"

namespace sunda::plan {
namespace {

/// Drops the white space and comments at the start of Java source.
llvm::StringRef skipTrivia(llvm::StringRef source) {
  while (true) {
    source = source.ltrim();
    if (source.starts_with("//")) {
      source = source.split('\n').second;
    } else if (source.starts_with("/*")) {
      source = source.drop_front(2).split("*/").second;
    } else {
      return source;
    }
  }
}

}  // namespace

std::vector<JavaSource> readJavaSources(const config::Config& config) {
  std::vector<JavaSource> sources;
  for (const std::filesystem::path& file : config.javaSources) {
    if (config::isJavaLibrary(file)) continue;
    std::string text = readText(file);
    llvm::StringRef start = skipTrivia(text);
    if (!start.consume_front("package ")) {
      throw InputError(fmt::format("{}: this class has no package. Start it with: package {};",
                                   file.string(), config.package));
    }
    const std::string package = start.split(';').first.trim().str();
    std::string folder = package;
    std::ranges::replace(folder, '.', '/');
    sources.push_back({{package, {file.stem().string()}},
                       {folder + "/" + file.filename().string(), std::move(text)}});
  }
  return sources;
}

java::ClassName classNamed(const std::string& binaryName) {
  const std::size_t dot = binaryName.rfind('.');
  java::ClassName name{dot == std::string::npos ? "" : binaryName.substr(0, dot), {}};
  for (const llvm::StringRef each : llvm::split(llvm::StringRef(binaryName).substr(dot + 1), '$'))
    name.names.push_back(each.str());
  return name;
}

void addJavaMembers(binding::Class& owner, const std::filesystem::path& file) {
  const std::string text = readText(file);
  llvm::StringRef source = text;
  for (source = skipTrivia(source);
       source.starts_with("import ") || source.starts_with("package ");) {
    const auto [statement, rest] = source.split(';');
    if (source.starts_with("import ")) owner.handWrittenImports.push_back(statement.str() + ";");
    source = skipTrivia(rest);
  }
  const std::size_t open = source.find('{', source.find("class "));
  const std::size_t close = source.rfind('}');
  if (open == llvm::StringRef::npos || close == llvm::StringRef::npos || close < open) {
    throw InputError(file.string() +
                     ": there is no class here. A `java-members` file holds one class, whose "
                     "members are copied.");
  }
  owner.handWrittenMembers = source.slice(open + 1, close).trim("\r\n").str();
  std::erase(owner.handWrittenMembers, '\r');
  if (!llvm::json::isUTF8(owner.handWrittenMembers)) {
    throw InputError(file.string() + ": this class is not UTF-8. Save the file as UTF-8.");
  }
}

}  // namespace sunda::plan
