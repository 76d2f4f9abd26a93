#pragma once

#include <string>
#include <vector>

namespace llvm {
class Module;
}

namespace sunda::driver {

/// Has unoptimised IR use an earlier binding's copy of each of these variables, in place of its own.
void importInherited(llvm::Module& module, const std::vector<std::string>& symbols);

}  // namespace sunda::driver
