#pragma once

#include <string>

#include "driver/context.hpp"
#include "driver/judge/protocol.hpp"

namespace sunda::driver {

/// The text that every shard starts from.
struct Includes {
  std::string prelude;  ///< Lines that may come before the rest, and that seldom change.
  std::string headers;
};

struct Precompiled {
  std::vector<std::string> files;  ///< As a job takes them.
  std::string setting;             ///< A digest of the worker, its flags and the text.
  std::string identity;            ///< Of that, and of all that the text includes.
};

/// Precompiles the headers and <sunda/thunk.hpp>. Throws InputError if they do not compile.
Precompiled precompile(const Context& context, const Includes& includes);

}  // namespace sunda::driver
