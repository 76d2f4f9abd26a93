#pragma once

#include <map>
#include <string>
#include <vector>

#include "api/api.hpp"
#include "config/config.hpp"

/// Which headers a binding has bound, so that a later one does not bind their functions again.
namespace sunda::driver {

/// Their digests, by their paths.
std::map<std::string, std::string> boundHeaders(const api::Api& api);

/// Whether an inherited binding has bound this file, or a copy of it.
bool isInheritedHeader(const config::Config& config, const std::string& path);

/// Warns of each inherited binding that has bound a header which has changed since.
void warnOfChangedHeaders(const config::Config& config, const api::Api& api, std::vector<std::string>& warnings);

}  // namespace sunda::driver
