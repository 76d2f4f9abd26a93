#pragma once

#include <cstddef>
#include <string>

#include "binding/native/code.hpp"

namespace sunda::emit {

/// Prints code inside a thunk that takes so many words. No other hole may be left in it.
std::string print(const cpp::Code& code, std::size_t words = 0);

}  // namespace sunda::emit
