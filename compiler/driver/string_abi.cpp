#include "driver/string_abi.hpp"

#include <fmt/format.h>

#include <algorithm>

#include "support/files.hpp"

namespace sunda::driver {
namespace {

using File = Libraries::File;

constexpr std::string_view kMacro = "_GLIBCXX_USE_CXX11_ABI";

/// A library that has libstdc++ inside it shows both, and only its own symbols tell.
bool shows(const File& library, bool StringAbis::* wanted) {
  const StringAbis& abis = library.ownAbis.hasOld || library.ownAbis.hasNew ? library.ownAbis : library.allAbis;
  return abis.*wanted && abis.hasOld != abis.hasNew;
}

}  // namespace

Toolchain withStringsOf(const Libraries& libraries, const Context& context, std::vector<std::string>& warnings) {
  const auto setsMacro = [](std::string_view flag) {
    return flag.substr(flag.starts_with("-D") ? 2 : 0).starts_with(kMacro);
  };
  if (std::ranges::any_of(context.toolchain.parse, setsMacro)) return context.toolchain;

  // What a library with only a C interface has inside is its own affair.
  const bool hasCpp = std::ranges::any_of(libraries.files(), &File::hasCppInterface);
  const auto find = [&](bool StringAbis::* wanted) {
    return std::ranges::find_if(
        libraries.files(), [&](const File& each) { return each.hasCppInterface == hasCpp && shows(each, wanted); });
  };
  const auto withOld = find(&StringAbis::hasOld);
  const auto withNew = find(&StringAbis::hasNew);
  if (withOld == libraries.files().end()) return context.toolchain;
  if (withNew != libraries.files().end()) {
    warnings.push_back(fmt::format(
        "{} has the old std::string and {} the new, which Sunda takes. If the headers are the first one's, add -D{}=0.",
        displayPath(withOld->path), displayPath(withNew->path), kMacro));
    return context.toolchain;
  }
  warnings.push_back(fmt::format("{0} has the old std::string, so Sunda adds -D{1}=0. Add that yourself, or -D{1}=1.",
                                 displayPath(withOld->path), kMacro));
  config::Config config = context.config;
  config.defines.push_back(fmt::format("{}=0", kMacro));
  return resolveToolchain(context.installation, context.target, config);
}

}  // namespace sunda::driver
