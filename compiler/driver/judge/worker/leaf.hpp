#pragma once

namespace llvm {
class Function;
}

namespace sunda::driver {

/// Whether an optimised function is sure to return at once, so that Java may call it with the collector held up.
bool isLeaf(const llvm::Function& function);

}  // namespace sunda::driver
