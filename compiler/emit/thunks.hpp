#pragma once

#include <string>
#include <vector>

#include "api/products.hpp"
#include "binding/native/thunk.hpp"

namespace sunda::emit {

std::string symbolOf(const cpp::Thunk& thunk);

/// The C++ that the judge compiles, in the same order.
std::vector<api::Thunk> printThunks(const std::vector<cpp::Thunk>& thunks);

}  // namespace sunda::emit
