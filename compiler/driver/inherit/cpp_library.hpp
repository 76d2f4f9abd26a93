#pragma once

#include <string>
#include <vector>

#include "driver/link/graph.hpp"
#include "driver/link/linked.hpp"

/// A binding for another platform holds its own copy of libstdc++. Two such copies must agree on which exception is
/// being handled, and on the error categories. So the first binding exports those few functions, and a later one's copy
/// calls them in place of its own.
namespace sunda::driver {

/// Starts the names of those exports. The linker's `--wrap` has a call go there.
inline constexpr std::string_view kWrapPrefix = "__wrap_";

/// For a job that links libstdc++ statically. `others` are more functions to treat so.
void shareCppLibrary(const Libraries& libraries, LinkJob& job, std::vector<std::string> others = {});

/// Whether an inherited binding uses the shared libstdc++, which this one must then do too.
bool inheritsSharedCppLibrary(const config::Config& config);

/// Notes what the library uses of the state that stays apart, and warns if an inherited one uses that too.
void checkCppLibrary(const config::Config& config, const std::vector<std::string>& undefined,
                     config::manifest::Native& native, std::vector<std::string>& warnings);

}  // namespace sunda::driver
