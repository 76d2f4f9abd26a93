#pragma once

#include <string>

#include "profile/types.hpp"

namespace sunda::profile {

/// Resolves the keys that name functions, fields, variables and enumerators.
void resolveMembers(Resolution& resolution, const Mappings& mappings);

/// The name by which an ordinary rule matches only this overload.
std::string exactNameOf(const api::Function& function);

}  // namespace sunda::profile
