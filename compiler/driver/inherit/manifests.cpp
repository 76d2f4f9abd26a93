#include "driver/inherit/manifests.hpp"

#include <fmt/format.h>

#include <sunda/protocol/table_rows.hpp>

#include "driver/jar.hpp"
#include "support/error.hpp"
#include "support/files.hpp"
#include "support/json_archive.hpp"

namespace sunda::driver {
namespace {

namespace fs = std::filesystem;
using config::manifest::Manifest;

constexpr const char* kFolder = "META-INF/sunda/";

FileTree manifestFilesIn(const fs::path& jar) {
  FileTree files;
  if (fs::is_directory(jar)) {
    for (const fs::path& file : entriesOf(jar / kFolder)) files[file.lexically_relative(jar)] = readFile(file);
  } else if (!fs::exists(jar)) {
    throw InputError(
        fmt::format("{}: there is no such jar to inherit. Build it first, or correct the path.", displayPath(jar)));
  } else {
    try {
      files = readEntries(jar, kFolder);
    } catch (const std::runtime_error& failure) {
      throw InputError(
          fmt::format("{}. To inherit a binding, name the jar that sunda build wrote for it.", failure.what()));
    }
  }
  std::erase_if(files, [](const auto& file) { return !file.first.ends_with(".json"); });
  return files;
}

llvm::json::Value parse(const std::string& text) {
  return llvm::expectedToOptional(llvm::json::parse(text)).value_or(nullptr);
}

/// Another version may have other keys, so this comes before they are read.
void requireVersion(const llvm::json::Object& manifest, llvm::StringRef key, std::int64_t own, const fs::path& jar) {
  const std::int64_t given = manifest.getInteger(key).value_or(own);
  if (given == own) return;
  throw InputError(fmt::format(
      "{} was built by {} Sunda: its manifest has {} {}, and this one reads {}. {}", displayPath(jar),
      given > own ? "a newer" : "an older", key.str(), given, own,
      given > own ? "Upgrade Sunda, or build that binding again with this one." : "Build that binding again."));
}

}  // namespace

std::vector<fs::path> jarsNamedBy(const fs::path& path) {
  std::vector<fs::path> jars;
  for (const fs::path& jar : entriesOf(path / "lib")) {
    if (jar.extension() == ".jar" && fs::exists(path / foldersName(jar.stem()))) jars.push_back(jar);
  }
  return jars.empty() ? std::vector{path} : jars;
}

std::vector<Manifest> bindingsIn(const fs::path& jar) {
  std::vector<Manifest> manifests;
  for (const auto& [name, text] : manifestFilesIn(jar)) {
    const llvm::json::Value value = parse(text);
    if (const llvm::json::Object* object = value.getAsObject()) {
      requireVersion(*object, "format", config::manifest::kFormat, jar);
      requireVersion(*object, "interface", protocol::kInterfaceVersion, jar);
    }
    if (!json::read(value, manifests.emplace_back()) || name != manifestName(manifests.back().package))
      throw InputError(fmt::format("{}: its {} is damaged. Fetch or build the jar again.", displayPath(jar), name));
  }
  return manifests;
}

std::map<std::string, config::manifest::Folders> foldersBeside(const fs::path& jar, const std::string& package) {
  // The second is where the Maven plugin has it: in a repository, or in a module's own folder.
  const fs::path attached =
      (fs::is_directory(jar) ? jar : fs::path(jar).replace_extension()).string() + "-folders.json";
  for (const fs::path& file : {jar.parent_path().parent_path() / foldersName(package), attached}) {
    std::map<std::string, config::manifest::Folders> folders;
    if (const auto text = tryReadFile(file); text && json::read(parse(*text), folders)) return folders;
  }
  return {};
}

}  // namespace sunda::driver
