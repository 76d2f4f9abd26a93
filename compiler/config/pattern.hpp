#pragma once

#include <string_view>

namespace sunda::config {

/// Whether a rule's pattern covers the whole of a C++ name.
/// `*` is any run of characters, except in `operator*` or after a backslash. A leading `::` and white space are
/// ignored.
bool matches(std::string_view pattern, std::string_view qualifiedName);

bool hasWildcard(std::string_view pattern);

}  // namespace sunda::config
