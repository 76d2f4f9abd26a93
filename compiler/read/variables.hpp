#pragma once

#include <functional>
#include <string_view>
#include <vector>

#include "api/api.hpp"
#include "read/catalog.hpp"

namespace sunda::read {

/// Reads a variable or static member, which `via` is or is a using-declaration's shadow of.
void readVariable(Catalog& catalog, const clang::NamedDecl& via, std::vector<api::Variable>& into);

/// Reads the macros that the root headers leave defined. `isWanted` is as Request::isWantedMacro.
void readMacros(Catalog& catalog, const std::function<bool(std::string_view)>& isWanted);

/// `#undef` lines for the macros that would rewrite a thunk, as `gzgetc(file)` and `si_pid` would.
std::string unmaskNames(const Catalog& catalog);

}  // namespace sunda::read
