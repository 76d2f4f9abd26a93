// Changes which function a loaded library calls.
#pragma once

#include <link.h>

#include <initializer_list>

#include "sunda/thunk.hpp"

namespace sunda::rt {

struct Redirection {
  word function;
  word replacement;
};

/// Has a library whose symbols are all bound call each replacement in place of its function.
void redirectImports(const dl_phdr_info& library, std::initializer_list<Redirection> redirections) noexcept;

}  // namespace sunda::rt
