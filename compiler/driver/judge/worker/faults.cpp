#include "driver/judge/worker/faults.hpp"

#include <llvm/ADT/SetVector.h>
#include <llvm/Analysis/ValueTracking.h>
#include <llvm/IR/IRBuilder.h>
#include <llvm/IR/InstIterator.h>
#include <llvm/IR/Module.h>
#include <llvm/Transforms/Utils/Local.h>

#include <array>

namespace sunda::driver {
namespace {

using llvm::Attribute;
using llvm::dyn_cast;

constexpr std::array kFailures{kFailAssertion, kFailWideAssertion, kFailDivision, kFailNull, kFailIndex};

std::vector<llvm::CallBase*> callsTo(llvm::Value& function) {
  std::vector<llvm::CallBase*> calls;
  for (llvm::User* user : function.users()) {
    auto* call = dyn_cast<llvm::CallBase>(user);
    if (call != nullptr && call->getCalledOperand() == &function) calls.push_back(call);
    // A constructor's two symbols may be one function.
    if (llvm::isa<llvm::GlobalAlias>(user)) llvm::append_range(calls, callsTo(*user));
  }
  return calls;
}

/// The `a / (b ?: failure())` that this call is in, if it is signed.
llvm::BinaryOperator* signedDivisionOf(llvm::CallBase& failure) {
  llvm::Value* divisor = &failure;
  while (!llvm::isa<llvm::PHINode>(divisor)) {
    if (!divisor->hasOneUse()) return nullptr;
    divisor = divisor->user_back();
  }
  for (llvm::User* user : divisor->users()) {
    auto* division = dyn_cast<llvm::BinaryOperator>(user);
    if (division == nullptr || division->getOperand(1) != divisor) continue;
    if (division->getOpcode() == llvm::Instruction::SDiv || division->getOpcode() == llvm::Instruction::SRem) {
      return division;
    }
  }
  return nullptr;
}

/// Jumps back to the call for a zero divisor, which has the right destructors to run.
void failOnOverflow(llvm::BinaryOperator& division, llvm::CallBase& failure) {
  llvm::BasicBlock* failing = failure.getParent();
  llvm::BasicBlock* ifZero = failing->getSinglePredecessor();
  if (ifZero == nullptr) return;
  llvm::BasicBlock* before = division.getParent();
  llvm::BasicBlock* dividing = before->splitBasicBlock(&division);
  before->getTerminator()->eraseFromParent();

  llvm::IRBuilder<> builder(before);
  const unsigned bits = division.getType()->getIntegerBitWidth();
  llvm::Value* isLeast =
      builder.CreateICmpEQ(division.getOperand(0), builder.getInt(llvm::APInt::getSignedMinValue(bits)));
  llvm::Value* isMinusOne = builder.CreateICmpEQ(division.getOperand(1), builder.getInt(llvm::APInt::getAllOnes(bits)));
  builder.CreateCondBr(builder.CreateAnd(isLeast, isMinusOne), failing, dividing);

  builder.SetInsertPoint(failing, failing->begin());
  llvm::Type* flag = failure.getArgOperand(1)->getType();
  llvm::PHINode* isOverflow = builder.CreatePHI(flag, 2);
  isOverflow->addIncoming(llvm::ConstantInt::get(flag, 0), ifZero);
  isOverflow->addIncoming(llvm::ConstantInt::get(flag, 1), before);
  failure.setArgOperand(1, isOverflow);
}

/// Whether one of the user's source files may define it: it is C++, and neither the standard library's nor Sunda's.
bool mayBeInSource(const llvm::Function& function) {
  const auto isPrefix = [&](llvm::StringRef prefix) { return function.getName().starts_with(prefix); };
  return function.isDeclaration() && isPrefix("_Z") &&
         llvm::none_of(std::array{"_ZSt", "_ZNS", "_ZNKS", "_Zd", "_Zn", "_ZN5sunda"}, isPrefix);
}

/// The call that a mark is for: the first of its symbol that can follow it.
llvm::CallInst* markedBy(llvm::InvokeInst& mark) {
  llvm::StringRef symbol;
  llvm::getConstantStringInfo(mark.getArgOperand(0), symbol);
  // The arguments come between. If one branches, the search ends, since a scope may too.
  for (llvm::BasicBlock* block = mark.getNormalDest(); block != nullptr;) {
    for (llvm::Instruction& instruction : *block) {
      const auto* call = dyn_cast<llvm::CallBase>(&instruction);
      if (call != nullptr && call->getCalledOperand()->getName() == symbol) {
        return dyn_cast<llvm::CallInst>(&instruction);
      }
    }
    const auto* invoke = dyn_cast<llvm::InvokeInst>(block->getTerminator());
    block = invoke == nullptr ? nullptr : invoke->getNormalDest();
  }
  return nullptr;
}

/// Has each marked call that may now unwind run the destructors that its mark would, and removes the marks.
void useMarks(llvm::Module& module) {
  llvm::Function* function = module.getFunction(kMark);
  if (function == nullptr) return;
  const std::vector<llvm::CallBase*> marks = callsTo(*function);
  for (llvm::CallBase* each : marks) {
    auto* mark = dyn_cast<llvm::InvokeInst>(each);
    llvm::CallInst* call = mark == nullptr ? nullptr : markedBy(*mark);
    if (call != nullptr && !call->doesNotThrow()) llvm::changeToInvokeAndSplitBasicBlock(call, mark->getUnwindDest());
  }
  for (llvm::CallBase* each : marks) {
    auto* mark = dyn_cast<llvm::InvokeInst>(each);
    (mark != nullptr ? llvm::changeToCall(mark) : each)->eraseFromParent();
  }
  function->eraseFromParent();
}

class Unwinder {
 public:
  Unwinder(llvm::Module& module, const std::set<std::string>& thunks) : module_(module), thunks_(thunks) {}

  void add(llvm::Function& function) { faulting_.insert(&function); }

  /// A fault may come out of this call.
  void open(llvm::CallBase& call) {
    call.removeFnAttr(Attribute::NoUnwind);
    if (!thunks_.contains(call.getFunction()->getName().str())) {
      add(*call.getFunction());
    } else if (auto* plain = dyn_cast<llvm::CallInst>(&call)) {
      llvm::changeToInvokeAndSplitBasicBlock(plain, handlerOf(*call.getFunction()));
    }
  }

  void spreadToCallers() {
    // The list grows on the way.
    for (std::size_t done = 0; done < faulting_.size();) {
      llvm::Function& function = *faulting_[done++];
      if (function.doesNotThrow()) passFaultsThrough(function);
      for (llvm::CallBase* call : callsTo(function)) open(*call);
    }
  }

 private:
  void passFaultsThrough(llvm::Function& function) {
    function.removeFnAttr(Attribute::NoUnwind);
    for (llvm::Instruction& instruction : llvm::instructions(function)) {
      auto* call = dyn_cast<llvm::CallInst>(&instruction);
      const llvm::Function* callee = call == nullptr ? nullptr : call->getCalledFunction();
      if (callee == nullptr || callee->getName() != "__clang_call_terminate") continue;
      call->setCalledFunction(module_.getOrInsertFunction("sunda_pass_fault", callee->getFunctionType()));
      call->removeFnAttr(Attribute::NoUnwind);
    }
  }

  /// Clang leaves out a thunk's `catch` around what it takes for `noexcept`. This block stands in for it.
  llvm::BasicBlock* handlerOf(llvm::Function& thunk) {
    llvm::BasicBlock*& handler = handlers_[&thunk];
    if (handler != nullptr) return handler;
    handler = llvm::BasicBlock::Create(module_.getContext(), "", &thunk);
    llvm::IRBuilder<> builder(handler);
    llvm::PointerType* pointer = builder.getPtrTy();
    if (!thunk.hasPersonalityFn()) {
      llvm::FunctionType* type = llvm::FunctionType::get(builder.getInt32Ty(), /*isVarArg=*/true);
      const char* name = module_.getTargetTriple().isOSWindows() ? "__gxx_personality_seh0" : "__gxx_personality_v0";
      thunk.setPersonalityFn(llvm::cast<llvm::Constant>(module_.getOrInsertFunction(name, type).getCallee()));
    }
    llvm::LandingPadInst* landing = builder.CreateLandingPad(llvm::StructType::get(pointer, builder.getInt32Ty()), 1);
    landing->addClause(llvm::ConstantPointerNull::get(pointer));
    builder.CreateRet(builder.CreateCall(module_.getOrInsertFunction("sunda_catch", thunk.getReturnType(), pointer),
                                         {builder.CreateExtractValue(landing, 0)}));
    return handler;
  }

  llvm::Module& module_;
  const std::set<std::string>& thunks_;
  llvm::SetVector<llvm::Function*> faulting_;
  llvm::DenseMap<llvm::Function*, llvm::BasicBlock*> handlers_;
};

}  // namespace

bool raisesFault(const llvm::CallBase& call) {
  return call.getCalledFunction() != nullptr && llvm::is_contained(kFailures, call.getCalledFunction()->getName());
}

void guardDivisionOverflow(llvm::Module& module) {
  llvm::Function* failure = module.getFunction(kFailDivision);
  if (failure == nullptr) return;
  for (llvm::CallBase* call : callsTo(*failure)) {
    if (llvm::BinaryOperator* division = signedDivisionOf(*call)) failOnOverflow(*division, *call);
  }
}

void letFaultsUnwind(llvm::Module& module, const std::set<std::string>& thunks, bool hasSources) {
  Unwinder unwinder(module, thunks);
  for (llvm::Function& function : module) {
    if (llvm::is_contained(kFailures, function.getName())) {
      function.setDoesNotReturn();
      function.addFnAttr(Attribute::Cold);
      unwinder.add(function);
    } else if (hasSources && function.doesNotThrow() && mayBeInSource(function)) {
      unwinder.add(function);
    }
  }
  // A virtual method's body may be anywhere.
  std::vector<llvm::CallBase*> virtualCalls;
  for (const std::string& thunk : thunks) {
    for (llvm::Instruction& instruction : llvm::instructions(*module.getFunction(thunk))) {
      auto* call = dyn_cast<llvm::CallInst>(&instruction);
      if (call != nullptr && call->isIndirectCall() && call->doesNotThrow()) virtualCalls.push_back(call);
    }
  }
  for (llvm::CallBase* call : virtualCalls) unwinder.open(*call);
  unwinder.spreadToCallers();
  useMarks(module);
}

}  // namespace sunda::driver
