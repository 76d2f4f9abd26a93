#pragma once

#include <string>
#include <vector>

#include "types/context.hpp"

namespace sunda::types {

/// The C++ halves for a pointer or reference that crosses as its address.
Argument addressArgument(const api::Type& type);
Result addressResult(const api::Type& type);

/// A form that passes the address of any wrapper of this Java type, with room for `count` elements.
ArgumentForm pointerForm(const std::string& java, const api::Type& type, std::uint64_t count = 0);

/// A wrapper of this Java type that points at nothing yet.
std::string blank(const std::string& java);

/// A pointer or reference result as a view of the Java type, with `count` elements if that is known.
Result viewResult(const std::string& java, const api::Type& type, const Use& use, std::uint64_t count = 0);

/// The thunk that frees a `cpp` from `new`.
binding::ThunkId destroyThunk(const binding::Class& owner, const std::string& cpp,
                              const std::vector<api::Snippet>& snippets, Context& context);

/// Makes the class for a type that is no record, with only its cast constructor.
binding::Class& makePointerClass(const std::string& key, const std::string& name, const std::string& base,
                                 Context& context);

}  // namespace sunda::types
