#pragma once

#include <clang/AST/ASTContext.h>

#include <functional>
#include <string_view>

#include "api/type_info.hpp"

namespace sunda::read {

/// Covers every class of the headers, bound or not, since inline code may cast through any of them.
api::TypeInfos readTypeInfos(clang::ASTContext& context, const std::function<bool(std::string_view)>& isDefined);

}  // namespace sunda::read
