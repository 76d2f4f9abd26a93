#include "driver/bundle/licences.hpp"

#include <fmt/format.h>
#include <llvm/ADT/STLExtras.h>
#include <llvm/ADT/StringExtras.h>
#include <llvm/Support/JSON.h>

#include <algorithm>
#include <set>

#include "support/files.hpp"

namespace sunda::driver {
namespace {

namespace fs = std::filesystem;

using Licences = std::map<fs::path, Licence>;

void addText(FileTree& texts, const std::string& name, const fs::path& file) {
  if (auto text = tryReadFile(file)) texts.try_emplace(name, std::move(*text));
}

void addFolder(FileTree& texts, const fs::path& folder) {
  if (std::error_code ignored; !fs::is_directory(folder, ignored)) return;
  for (const fs::path& file : filesUnder(folder)) addText(texts, file.lexically_relative(folder), file);
}

std::optional<fs::path> condaPrefixOf(fs::path file) {
  while (file.has_relative_path()) {
    file = file.parent_path();
    if (std::error_code ignored; fs::is_directory(file / "conda-meta", ignored)) return file;
  }
  return std::nullopt;
}

/// A package's texts stay in conda's package cache, unless it installs them too.
void addCondaPackage(const fs::path& prefix, const llvm::json::Object& package, const std::vector<fs::path>& libraries,
                     Licences& licences) {
  const auto text = [&](llvm::StringRef key) { return package.getString(key).value_or("").str(); };
  const llvm::json::Array* listed = package.getArray("files");
  if (listed == nullptr) return;
  std::set<std::string> files;
  for (const llvm::json::Value& file : *listed) files.emplace(file.getAsString().value_or(""));
  const auto isOwn = [&](const fs::path& library) { return files.contains(library.lexically_relative(prefix)); };
  if (std::ranges::none_of(libraries, isOwn)) return;

  Licence licence{.owner = fs::path(text("name")).filename(),
                  .description = fmt::format("conda package {} {}, {}", text("name"), text("version"),
                                             text("license").empty() ? "no licence stated" : text("license"))};
  if (const fs::path unpacked = text("extracted_package_dir"); unpacked.is_absolute()) {
    addFolder(licence.texts, unpacked / "info/licenses");
  }
  for (const std::string& file : files) {
    if (llvm::StringRef name = file; name.consume_front("share/licenses/")) {
      addText(licence.texts, name.str(), prefix / file);
    }
  }
  for (const fs::path& library : llvm::make_filter_range(libraries, isOwn)) licences.emplace(library, licence);
}

void addFromConda(const std::vector<fs::path>& libraries, Licences& licences) {
  std::set<fs::path> prefixes;
  for (const fs::path& library : libraries) {
    if (const auto prefix = condaPrefixOf(library)) prefixes.insert(*prefix);
  }
  for (const fs::path& prefix : prefixes) {
    for (const fs::path& record : entriesOf(prefix / "conda-meta")) {
      const auto json = llvm::expectedToOptional(llvm::json::parse(tryReadFile(record).value_or("")));
      if (json && json->getAsObject() != nullptr) addCondaPackage(prefix, *json->getAsObject(), libraries, licences);
    }
  }
}

/// A copyright file only refers to the well-known licences, which Debian keeps in one place.
Licence debianLicence(const std::string& package) {
  Licence licence{.owner = package, .description = "Debian package " + package};
  const auto copyright = tryReadFile(fs::path("/usr/share/doc") / package / "copyright");
  if (!copyright) return licence;
  licence.texts["copyright"] = *copyright;
  for (const fs::path& common : entriesOf("/usr/share/common-licenses")) {
    if (llvm::StringRef(*copyright).contains(common.native())) addText(licence.texts, common.filename(), common);
  }
  return licence;
}

void addFromDebian(const std::vector<fs::path>& libraries, Licences& licences) {
  // Lists may name /usr/lib as /lib, which is a link to it.
  std::multimap<std::string, fs::path, std::less<>> wanted;
  for (const fs::path& library : libraries) {
    if (licences.contains(library)) continue;
    wanted.emplace(library, library);
    if (llvm::StringRef old = library.native(); old.consume_front("/usr")) wanted.emplace(old, library);
  }
  if (wanted.empty()) return;
  for (const fs::path& list : entriesOf("/var/lib/dpkg/info")) {
    if (list.extension() != ".list") continue;
    const std::string files = tryReadFile(list).value_or("");
    for (const std::string_view file : llvm::split(files, '\n')) {
      if (const auto found = wanted.find(file); found != wanted.end()) {
        licences.emplace(found->second, debianLicence(llvm::StringRef(list.stem().native()).split(':').first.str()));
      }
    }
  }
}

bool isLicenceName(llvm::StringRef name) {
  const auto starts = [&](llvm::StringRef word) { return name.starts_with_insensitive(word); };
  return starts("license") || starts("licence") || starts("copying") || starts("copyright") || starts("notice");
}

/// For an installation, or a build folder in a checkout. The nearest folder that has any texts wins.
Licence licenceAround(const fs::path& library) {
  Licence licence{.owner = llvm::StringRef(library.filename().native()).split(".so").first.split(".dll").first.str(),
                  .description = "no package"};
  const fs::path prefix = library.parent_path().parent_path();
  const std::string bare = licence.owner.substr(licence.owner.starts_with("lib") ? 3 : 0);
  for (const std::string& name : {licence.owner, bare}) {
    if (!name.empty()) addFolder(licence.texts, prefix / "share/licenses" / name);
  }
  for (const fs::path& folder :
       {prefix / "share/doc" / licence.owner, prefix / "share/doc" / bare, library.parent_path(), prefix}) {
    if (!licence.texts.empty()) break;
    for (const fs::path& file : entriesOf(folder)) {
      if (isLicenceName(file.filename().native())) addText(licence.texts, file.filename(), file);
    }
  }
  return licence;
}

}  // namespace

Licences findLicences(const std::vector<fs::path>& libraries) {
  Licences licences;
  addFromConda(libraries, licences);
  addFromDebian(libraries, licences);
  for (const fs::path& library : libraries) {
    if (!licences.contains(library)) licences.emplace(library, licenceAround(library));
  }
  return licences;
}

}  // namespace sunda::driver
