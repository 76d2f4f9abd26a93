#include "driver/judge/worker/leaf.hpp"

#include <llvm/ADT/SetVector.h>
#include <llvm/Analysis/CFG.h>
#include <llvm/Analysis/ValueTracking.h>
#include <llvm/IR/CFG.h>
#include <llvm/IR/IntrinsicInst.h>

#include "driver/judge/worker/faults.hpp"

namespace sunda::driver {
namespace {

bool isTrivial(const llvm::IntrinsicInst& call) {
  // The first use of a thread-local in a loaded library allocates, under the loader's lock.
  if (call.getIntrinsicID() == llvm::Intrinsic::threadlocal_address) return false;
  if (const auto* memory = llvm::dyn_cast<llvm::MemIntrinsic>(&call)) {
    constexpr std::uint64_t shortCopy = 256;
    const auto* length = llvm::dyn_cast<llvm::ConstantInt>(memory->getLength());
    return length != nullptr && length->getZExtValue() <= shortCopy && !memory->isVolatile();
  }
  return call.isAssumeLikeIntrinsic() || (call.doesNotAccessMemory() && call.willReturn());
}

bool canTakeLong(const llvm::Instruction& instruction) {
  if (const auto* intrinsic = llvm::dyn_cast<llvm::IntrinsicInst>(&instruction)) return !isTrivial(*intrinsic);
  // Volatile memory may be a device's. An atomic operation can only wait in a loop.
  return llvm::isa<llvm::CallBase>(instruction) || instruction.isVolatile() || instruction.mayThrow();
}

bool isOveraligned(const llvm::Value& address, llvm::MaybeAlign alignment) {
  constexpr std::uint64_t javaAlignment = 8;
  return alignment.valueOrOne() > javaAlignment &&
         !llvm::isa<llvm::AllocaInst, llvm::GlobalValue>(llvm::getUnderlyingObject(&address));
}

/// A leaf is given Java's own arrays, on which an aligned vector instruction would fault.
bool needsAlignedMemory(const llvm::Instruction& instruction) {
  if (const llvm::Value* address = llvm::getLoadStorePointerOperand(&instruction))
    return isOveraligned(*address, llvm::getLoadStoreAlignment(&instruction));
  const auto* memory = llvm::dyn_cast<llvm::MemIntrinsic>(&instruction);
  const auto* copy = llvm::dyn_cast<llvm::MemTransferInst>(&instruction);
  return (memory != nullptr && isOveraligned(*memory->getRawDest(), memory->getDestAlign())) ||
         (copy != nullptr && isOveraligned(*copy->getRawSource(), copy->getSourceAlign()));
}

bool isFault(const llvm::Instruction& instruction) {
  const auto* call = llvm::dyn_cast<llvm::CallBase>(&instruction);
  return call != nullptr && raisesFault(*call);
}

}  // namespace

bool isLeaf(const llvm::Function& function) {
  llvm::SmallVector<std::pair<const llvm::BasicBlock*, const llvm::BasicBlock*>> loops;
  llvm::FindFunctionBackedges(function, loops);
  if (!loops.empty()) return false;
  llvm::SetVector<const llvm::BasicBlock*> reached;
  reached.insert(&function.getEntryBlock());
  for (std::size_t i = 0; i < reached.size(); ++i) {
    const llvm::BasicBlock& block = *reached[i];
    // A critical call may throw. So what follows a fault does not count, and a guard costs a function no tier.
    const auto fault = llvm::find_if(block, isFault);
    if (std::any_of(block.begin(), fault, canTakeLong) || std::any_of(block.begin(), fault, needsAlignedMemory)) {
      return false;
    }
    if (fault == block.end()) reached.insert_range(llvm::successors(&block));
  }
  return true;
}

}  // namespace sunda::driver
