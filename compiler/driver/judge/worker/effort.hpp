#pragma once

namespace clang {
class CodeGenOptions;
}
namespace llvm {
class Module;
}

namespace sunda::driver {

/// Most functions of a shard only move values between calls, and run once for each call from Java. This gives them
/// just the few passes that such code gains from, and leaves the whole optimiser to those that loop or compute.
void spendEffortWhereItPays(llvm::Module& module, clang::CodeGenOptions& options);

}  // namespace sunda::driver
