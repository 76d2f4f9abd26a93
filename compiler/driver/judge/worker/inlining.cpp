#include "driver/judge/worker/inlining.hpp"

#include <llvm/IR/IntrinsicInst.h>

namespace sunda::driver {
namespace {

/// Unoptimised, where each parameter costs three.
constexpr std::size_t kMostInstructions = 40;

/// With one call at most, a chain of them cannot multiply.
bool isWrapper(const llvm::Function& function) {
  const auto isCall = [](const llvm::Instruction& each) {
    return llvm::isa<llvm::CallBase>(each) && !llvm::isa<llvm::IntrinsicInst>(each);
  };
  return function.size() == 1 && function.front().size() <= kMostInstructions &&
         llvm::count_if(function.front(), isCall) <= 1;
}

}  // namespace

void inlineWrappersFirst(llvm::Module& module, const llvm::Function& model) {
  for (llvm::Function& function : module) {
    const bool mayInline = !function.hasFnAttribute(llvm::Attribute::NoInline) && !function.isInterposable() &&
                           function.getFnAttribute("target-features") == model.getFnAttribute("target-features");
    if (function.isDiscardableIfUnused() && mayInline && isWrapper(function))
      function.addFnAttr(llvm::Attribute::AlwaysInline);
  }
}

}  // namespace sunda::driver
