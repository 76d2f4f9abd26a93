#pragma once

#include <vector>

namespace clang {
class Decl;
}

namespace sunda::driver {

/// The canonical declarations that must be defined for a function or variable to be.
/// When in doubt it leaves one out: that costs another compile, where one too many would lose a good thunk.
std::vector<const clang::Decl*> declarationsUsedBy(const clang::Decl* declaration);

}  // namespace sunda::driver
