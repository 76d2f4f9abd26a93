#pragma once

#include <clang/AST/DeclBase.h>

#include <functional>
#include <string>
#include <string_view>
#include <vector>

namespace sunda::read {

/// The names of the skipped variables and functions of a scope that may run when the headers' code is loaded.
std::vector<std::string> skippedInitializers(const clang::DeclContext& scope,
                                             const std::function<bool(std::string_view)>& isSkipped);

}  // namespace sunda::read
