#include "driver/link/type_infos.hpp"

#include <fmt/format.h>

#include <algorithm>

#include "driver/link/mangling.hpp"

namespace sunda::driver {
namespace {

// These layouts are those of the Itanium C++ ABI, section 2.9.5.
constexpr std::string_view kTables = R"(
extern const void* const sundaClassTable[] __asm__("_ZTVN10__cxxabiv117__class_type_infoE");
extern const void* const sundaDerivedClassTable[] __asm__("_ZTVN10__cxxabiv121__vmi_class_type_infoE");
)";
/// Says that a base may be repeated or shared, which only turns off shortcuts.
constexpr std::uint64_t kAnyHierarchy = 3;

std::int64_t offsetAndFlags(const api::TypeInfoBase& base) {
  return (base.offset * 256) | (base.isPublic ? 2 : 0) | (base.isVirtual ? 1 : 0);
}

}  // namespace

std::string printTypeInfoStandIns(std::vector<std::string>& undefined, const api::TypeInfos& known,
                                  const std::function<bool(std::string_view)>& isDefined) {
  std::string declarations(kTables);
  std::string definitions;
  std::map<std::string, std::string> names;
  const auto nameOf = [&](const std::string& symbol) {
    const auto [entry, isNew] = names.try_emplace(symbol, fmt::format("sundaTypeInfo{}", names.size()));
    if (isNew) declarations += fmt::format("extern const void* const {}[] __asm__(\"{}\");\n", entry->second, symbol);
    return entry->second;
  };
  for (std::size_t i = 0; i < undefined.size(); ++i) {
    const std::string symbol = undefined[i];
    if (!isTypeInfo(symbol) || isDefined(symbol)) continue;
    const auto bases = known.find(symbol);
    std::string words =
        fmt::format("{} + 2, \"{}\"", bases == known.end() ? "sundaClassTable" : "sundaDerivedClassTable",
                    symbol.substr(std::string_view("_ZTI").size()));
    if (bases != known.end()) {
      words += fmt::format(", (const void*){}LL", kAnyHierarchy | (bases->second.size() << 32U));
      for (const api::TypeInfoBase& base : bases->second) {
        words += fmt::format(", {}, (const void*){}LL", nameOf(base.symbol), offsetAndFlags(base));
        if (std::ranges::count(undefined, base.symbol) == 0) undefined.push_back(base.symbol);
      }
    }
    definitions += fmt::format("const void* const {}[] = {{{}}};\n", nameOf(symbol), words);
  }
  return declarations + definitions;
}

}  // namespace sunda::driver
