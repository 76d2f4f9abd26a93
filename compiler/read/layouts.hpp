#pragma once

#include <functional>
#include <string_view>

#include "api/layout.hpp"
#include "read/roots.hpp"

namespace sunda::read {

/// The layouts of the classes and enums that the bound headers define, but for templates and skipped ones.
api::Layouts readLayouts(clang::ASTContext& context, const Roots& roots,
                         const std::function<bool(std::string_view)>& isSkipped);

}  // namespace sunda::read
