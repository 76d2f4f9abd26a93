#include "driver/judge/worker/effort.hpp"

#include <clang/Basic/CodeGenOptions.h>
#include <llvm/ADT/SCCIterator.h>
#include <llvm/ADT/SetVector.h>
#include <llvm/Analysis/CFG.h>
#include <llvm/Analysis/CallGraph.h>
#include <llvm/IR/InstIterator.h>
#include <llvm/IR/Operator.h>
#include <llvm/Passes/PassBuilder.h>

#include <array>
#include <bitset>

namespace sunda::driver {
namespace {

using llvm::Function;

/// On a function that a loop or a recursion may call, directly or through a pointer.
constexpr llvm::StringLiteral kRepeated = "sunda-repeated";
/// With more arithmetic than this, a function may gain from being reordered or vectorised.
constexpr std::size_t kMostOperations = 12;
/// In a function of so few instructions, one needless jump would show in the time of a call.
constexpr std::size_t kBriefFunction = 20;
/// The first of these starts each stage of LLVM's pipeline, after any inlining. So a function is judged anew there.
constexpr std::array<llvm::StringLiteral, 5> kBasicPasses{"SROAPass", "EarlyCSEPass", "SimplifyCFGPass",
                                                          "InstCombinePass", "LowerExpectIntrinsicPass"};

bool hasLoop(const Function& function) {
  llvm::SmallVector<std::pair<const llvm::BasicBlock*, const llvm::BasicBlock*>> loops;
  if (function.size() > 1) llvm::FindFunctionBackedges(function, loops);
  return !loops.empty();
}

bool computes(const Function& function) {
  std::size_t operations = 0;
  for (const llvm::Instruction& instruction : llvm::instructions(function)) {
    const auto* call = llvm::dyn_cast<llvm::CallBase>(&instruction);
    if (instruction.getType()->isVectorTy() || (call != nullptr && call->isInlineAsm())) return true;
    const bool isArithmetic = instruction.isBinaryOp() || llvm::isa<llvm::FPMathOperator>(instruction);
    if (isArithmetic && ++operations > kMostOperations) return true;
  }
  return false;
}

bool isPlain(const Function& function) {
  return !function.hasFnAttribute(kRepeated) && !function.isPresplitCoroutine() && !hasLoop(function) &&
         !computes(function);
}

void markRepeated(llvm::Module& module) {
  llvm::SetVector<Function*> repeated;
  const auto addCallees = [&](llvm::BasicBlock& block) {
    for (llvm::Instruction& instruction : block) {
      const auto* call = llvm::dyn_cast<llvm::CallBase>(&instruction);
      auto* callee =
          call == nullptr ? nullptr : llvm::dyn_cast<Function>(call->getCalledOperand()->stripPointerCastsAndAliases());
      if (callee != nullptr && !callee->isDeclaration()) repeated.insert(callee);
    }
  };
  for (Function& function : module) {
    if (!function.isDeclaration() && function.hasAddressTaken()) repeated.insert(&function);
    if (!hasLoop(function)) continue;
    for (auto blocks = llvm::scc_begin(&function); !blocks.isAtEnd(); ++blocks) {
      if (!blocks.hasCycle()) continue;
      for (llvm::BasicBlock* block : *blocks) addCallees(*block);
    }
  }
  llvm::CallGraph calls(module);
  for (auto nodes = llvm::scc_begin(&calls); !nodes.isAtEnd(); ++nodes) {
    if (Function* function = nodes->front()->getFunction(); function != nullptr && nodes.hasCycle())
      repeated.insert(function);
  }
  // The list grows on the way.
  for (std::size_t done = 0; done < repeated.size();) {
    Function& function = *repeated[done++];
    function.addFnAttr(kRepeated);
    llvm::for_each(function, addCallees);
  }
}

/// Lets a plain function have each basic pass once in a stage, and no other.
class PassFilter {
 public:
  bool operator()(llvm::StringRef pass, llvm::Any unit) {
    const auto* const* function = llvm::any_cast<const Function*>(&unit);
    if (function == nullptr) return true;
    if (pass == kBasicPasses.front()) {
      plain_.erase(*function);
      if (isPlain(**function)) plain_[*function] = {};
    }
    const auto done = plain_.find(*function);
    if (done == plain_.end()) return true;
    const std::size_t index = llvm::find(kBasicPasses, pass) - kBasicPasses.begin();
    if (index == kBasicPasses.size() || done->second[index]) return false;
    done->second.set(index);
    return true;
  }

 private:
  llvm::DenseMap<const Function*, std::bitset<kBasicPasses.size()>> plain_;
};

/// LLVM selects the instructions of such functions directly, and skips the optional passes on machine code.
struct QuickCodePass : llvm::PassInfoMixin<QuickCodePass> {
  static llvm::PreservedAnalyses run(llvm::Module& module, llvm::ModuleAnalysisManager& /*analyses*/) {
    using llvm::Attribute;
    for (Function& function : module) {
      if (function.isDeclaration() || function.hasOptSize() || !isPlain(function)) continue;
      if (function.getInstructionCount() <= kBriefFunction) continue;
      function.removeFnAttr(Attribute::AlwaysInline);
      function.addFnAttr(Attribute::NoInline);
      function.addFnAttr(Attribute::OptimizeNone);
    }
    return llvm::PreservedAnalyses::all();
  }
};

}  // namespace

void spendEffortWhereItPays(llvm::Module& module, clang::CodeGenOptions& options) {
  markRepeated(module);
  options.PassBuilderCallbacks.emplace_back([](llvm::PassBuilder& builder) {
    builder.getPassInstrumentationCallbacks()->registerShouldRunOptionalPassCallback(PassFilter());
    builder.registerOptimizerLastEPCallback(
        [](llvm::ModulePassManager& passes, auto... /*level and phase*/) { passes.addPass(QuickCodePass()); });
  });
}

}  // namespace sunda::driver
