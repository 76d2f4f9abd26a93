#pragma once

#include <vector>

#include "types/calls/callable.hpp"

namespace sunda::plan {

/// The `usual` methods of a callable again, with `java.io`'s streams in place of each
/// `std::istream` and `std::ostream`. None if it takes neither.
std::vector<binding::Method> streamOverloads(const binding::Class& owner,
                                             const types::Callable& callable,
                                             const types::Context& context,
                                             const std::vector<binding::Method>& usual);

}  // namespace sunda::plan
