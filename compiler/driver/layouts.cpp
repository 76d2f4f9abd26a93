#include "driver/layouts.hpp"

#include <fmt/format.h>
#include <fmt/ranges.h>
#include <llvm/ADT/STLExtras.h>

#include <algorithm>
#include <set>

#include "config/flags.hpp"
#include "driver/link/debug_info.hpp"
#include "support/archive.hpp"
#include "support/digest.hpp"
#include "support/error.hpp"
#include "support/files.hpp"

namespace sunda::driver {
namespace {

using BuiltLayouts = std::map<std::string, BuiltLayout>;

BuiltLayouts cachedOrFound(const Context& context, const Libraries::File& library, const api::Layouts& layouts) {
  const std::string key =
      digestValues("layouts", digestFile(context.installation.executable()), library.path, archive::pack(layouts));
  if (const auto cached = context.cache.find(key)) return archive::unpack<BuiltLayouts>(readFile(cached->file));
  BuiltLayouts found = findLayouts(library.content, layouts);
  context.cache.storeBytes(key, archive::pack(found), {library.path});
  return found;
}

/// The name of a member that only the first has, or an empty string.
std::string extraMember(const api::Layout& first, const api::Layout& second) {
  const auto extra =
      llvm::find_if(first.offsets, [&](const auto& each) { return !second.offsets.contains(each.first); });
  return extra == first.offsets.end() || second.offsets.empty() ? "" : extra->first;
}

/// The flags that the library was built with, and the binding is not.
Command missingFlags(const Context& context, const BuiltLayout& built) {
  Command missing;
  for (const config::CompilerFlag& flag : config::meaningfulFlags(splitFlags(built.producer), {})) {
    // GCC records this one when it is given none.
    if (flag.words.size() != 1 || flag.words.front() == "-march=x86-64") continue;
    if (!llvm::is_contained(context.toolchain.parse, flag.words.front())) missing.push_back(flag.words.front());
  }
  return missing;
}

/// Empty if nothing points to one.
std::string likelyCause(const Context& context, const api::Layout& ours, const BuiltLayout& built) {
  const std::string macro = "so a macro such as NDEBUG differs, or the C++ standard, or the header's version";
  const std::string oldStrings = "-D_GLIBCXX_USE_CXX11_ABI=0";
  if (const std::string member = extraMember(built.layout, ours); !member.empty()) {
    return fmt::format("Only the library has the member '{}', {}. ", member, macro);
  }
  if (const std::string member = extraMember(ours, built.layout); !member.empty()) {
    return fmt::format("The library lacks the member '{}', {}. ", member, macro);
  }
  if (built.hasOldString && !llvm::is_contained(context.toolchain.parse, oldStrings)) {
    return fmt::format("The library has the old std::string, so add {}. ", oldStrings);
  }
  const Command flags = missingFlags(context, built);
  return flags.empty() ? "" : fmt::format("The library was built with {}. ", fmt::join(flags, " "));
}

}  // namespace

void requireSameLayouts(const Context& context, const Libraries& libraries, const api::Layouts& layouts) {
  struct Mismatch {
    const Libraries::File* library;
    std::string name;
    BuiltLayout built;
  };
  std::vector<Mismatch> mismatches;
  std::set<std::string> agreed;
  for (const Libraries::File& library : libraries.files()) {
    if (library.isSystem || library.isIndirect || layouts.empty()) continue;
    for (const auto& [name, built] : cachedOrFound(context, library, layouts)) {
      if (!difference(layouts.at(name), built.layout)) {
        agreed.insert(name);
      } else {
        mismatches.push_back({&library, name, built});
      }
    }
  }
  std::erase_if(mismatches, [&](const Mismatch& each) { return agreed.contains(each.name); });
  if (mismatches.empty()) return;
  // A class differs too if its member does, and the smallest type is nearest the cause.
  const auto& [library, name, built] =
      *std::ranges::min_element(mismatches, {}, [](const Mismatch& each) { return each.built.layout.size; });
  const api::Layout& ours = layouts.at(name);
  throw InputError(fmt::format(
      "'{}' of {} {} in {}. {}Give Sunda the library's own flags, with --compile-commands, -D or CXXFLAGS. If the "
      "library keeps part of it private on purpose, add a rule that skips it.",
      name, ours.file, difference(ours, built.layout).value(), displayPath(library->path),
      likelyCause(context, ours, built)));
}

}  // namespace sunda::driver
