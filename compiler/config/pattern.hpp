#pragma once

#include <string>
#include <string_view>

namespace sunda::config {

/// Whether a rule's pattern covers the whole of a C++ name.
/// `*` is any run of characters, except in `operator*` or after a backslash. A leading `::` and white space are
/// ignored.
bool matches(std::string_view pattern, std::string_view qualifiedName);

/// What the pattern's first `*` covers, which is as little as it can. The pattern must match.
std::string_view firstWildcardText(std::string_view pattern, std::string_view qualifiedName);

bool hasWildcard(std::string_view pattern);

/// A name, or a pattern with no wildcard, in the one form that all which match it share.
std::string normalised(std::string_view name);

}  // namespace sunda::config
