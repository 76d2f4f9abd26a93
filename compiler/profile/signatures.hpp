#pragma once

#include "profile/types.hpp"

namespace sunda::profile {

/// Changes each use of a type as the mappings and JavaCPP's defaults say, and adds the overloads that they call for.
void rewriteSignatures(Resolution& resolution, const Mappings& mappings);

}  // namespace sunda::profile
