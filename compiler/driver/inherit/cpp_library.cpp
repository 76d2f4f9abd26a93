#include "driver/inherit/cpp_library.hpp"

#include <fmt/format.h>
#include <fmt/ranges.h>
#include <llvm/ADT/STLExtras.h>

#include <array>
#include <set>

namespace sunda::driver {
namespace {

constexpr std::array kShared{"__cxa_get_globals",
                             "__cxa_get_globals_fast",
                             "__cxa_guard_abort",
                             "__cxa_guard_acquire",
                             "__cxa_guard_release",
                             "_ZNSt3_V215system_categoryEv",
                             "_ZNSt3_V216generic_categoryEv",
                             "_ZSt15future_categoryv"};

/// Each symbol, and the state that it leads to.
constexpr std::array<std::pair<const char*, const char*>, 12> kApart{{
    {"_ZSt3cin", "std::cin"},
    {"_ZSt4cout", "std::cout"},
    {"_ZSt4cerr", "std::cerr"},
    {"_ZSt4clog", "std::clog"},
    {"_ZSt4wcin", "std::wcin"},
    {"_ZSt5wcout", "std::wcout"},
    {"_ZSt5wcerr", "std::wcerr"},
    {"_ZSt17iostream_categoryv", "std::iostream_category()"},
    {"_ZNSt6locale6globalERKS_", "the global std::locale"},
    {"_ZSt15set_new_handlerPFvvE", "the new handler"},
    {"_ZNSt3pmr20get_default_resourceEv", "the default std::pmr::memory_resource"},
    {"_ZNSt3pmr20set_default_resourceEPNS_15memory_resourceE", "the default std::pmr::memory_resource"},
}};

/// Whether its copy of the library is the one that those who inherit it call.
bool leadsCppLibrary(const config::Ancestor& ancestor) {
  return llvm::is_contained(ancestor.target.native.functions, std::string(kWrapPrefix) + kShared.front());
}

}  // namespace

void shareCppLibrary(const Libraries& libraries, LinkJob& job, std::vector<std::string> others) {
  llvm::append_range(others, kShared);
  for (const std::string& symbol : others) {
    const std::string alias = std::string(kWrapPrefix) + symbol;
    if (libraries.find(alias) != nullptr) {
      job.flags.push_back("-Wl,--wrap=" + symbol);
    } else if (libraries.find(symbol) != nullptr) {
      job.aliases[alias] = symbol;
    }
  }
}

bool inheritsSharedCppLibrary(const config::Config& config) {
  return llvm::any_of(config.ancestors, [](const auto& each) { return !each->target.native.holdsCppLibrary; });
}

void checkCppLibrary(const config::Config& config, const std::vector<std::string>& undefined,
                     config::manifest::Native& native, std::vector<std::string>& warnings) {
  std::set<std::string> used;
  for (const auto& [symbol, state] : kApart) {
    if (llvm::is_contained(undefined, symbol)) used.insert(state);
  }
  native.cppLibraryState.assign(used.begin(), used.end());

  bool canFollow = native.holdsCppLibrary;
  for (const auto& ancestor : config.ancestors) {
    const config::manifest::Native& earlier = ancestor->target.native;
    if (leadsCppLibrary(*ancestor) && !std::exchange(canFollow, false)) {
      warnings.push_back(fmt::format(
          "the binding {0} holds its own copy of libstdc++, and this one uses another, so std::uncaught_exceptions(), "
          "std::current_exception() and error categories do not carry between the two. Build {0} with {1}.",
          ancestor->package,
          native.holdsCppLibrary ? "--inherit for the other binding that this one inherits"
                                 : "a shared C++ library among its own, so that it uses the shared libstdc++ too"));
    }
    std::vector<std::string> common;
    std::ranges::set_intersection(used, earlier.cppLibraryState, std::back_inserter(common));
    if (common.empty() || !earlier.holdsCppLibrary) continue;
    warnings.push_back(fmt::format(
        "the binding {0} holds its own copy of libstdc++, so it and this one each have their own {1}. What one sets "
        "there does not hold in the other, unless {0} links a shared C++ library.",
        ancestor->package, fmt::join(common, " and ")));
  }
}

}  // namespace sunda::driver
