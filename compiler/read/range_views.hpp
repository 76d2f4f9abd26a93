#pragma once

#include "read/catalog.hpp"

namespace sunda::read {

/// Whether it is one of the views of `<ranges>`, or a `std::generator`.
bool isRangeView(const clang::CXXRecordDecl& record);

/// If the function returns such a view of a type that has no name, gives that type one. `result` has the function's
/// name, kind and qualifiers by now. The declaration of the name is added to the Api's `includes`.
void nameViewResult(Catalog& catalog, const clang::FunctionDecl& function, const api::Function& result);

/// Says what such a view's iterators give, as the result of an `operator*` that is not public.
void readViewElement(Catalog& catalog, const Reached& reached);

}  // namespace sunda::read
