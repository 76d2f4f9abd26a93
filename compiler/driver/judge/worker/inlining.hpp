#pragma once

#include <llvm/IR/Module.h>

namespace sunda::driver {

/// Most functions of a shard only cast or pass on a value. LLVM would run all its passes over each, then inline it and
/// throw it away. This has them inlined first. `model` is any thunk.
void inlineWrappersFirst(llvm::Module& module, const llvm::Function& model);

}  // namespace sunda::driver
