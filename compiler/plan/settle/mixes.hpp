#pragma once

#include <vector>

#include "plan/settle/latecomers.hpp"
#include "plan/settle/sources.hpp"

namespace sunda::plan {

/// For each parameter, what it takes. Null is its own type.
using Mix = std::vector<const Source*>;

/// The overload that converts those arguments, and then does as the method does.
Latecomer converting(binding::Class& owner, const binding::Method& method, const Mix& mix);

/// Whether `X(Pointer)` or a method of Pointer takes any object too. An interface is no more
/// specific than that, so each class needs an overload of its own.
bool competesWithPointer(const binding::Method& method, const binding::Class& owner);
/// Those overloads.
std::vector<Latecomer> convertingEach(binding::Class& owner, const binding::Method& method,
                                      const Sources& sources, const binding::Classes& classes);

}  // namespace sunda::plan
