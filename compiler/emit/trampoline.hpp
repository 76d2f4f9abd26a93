#pragma once

#include <string>

#include "binding/native/thunk.hpp"

namespace sunda::emit {

/// The definition of the class.
std::string printTrampoline(const cpp::Trampoline& trampoline);

}  // namespace sunda::emit
