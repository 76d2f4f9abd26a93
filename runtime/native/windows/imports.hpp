// Changes which function a loaded library calls.
#pragma once

#include "sunda/thunk.hpp"

namespace sunda::rt {

/// Has the library at `base` call `replacement` for the function that it imports by that name. Returns whether it does.
bool redirectImport(word base, const char* name, word replacement) noexcept;

}  // namespace sunda::rt
