// It has to happen before code is made: on Windows, and for a hidden symbol on Linux, code reaches a variable that it
// defines by a short offset, which could not lead into another library.
#include "driver/judge/worker/imports.hpp"

#include <llvm/IR/IRBuilder.h>
#include <llvm/IR/IntrinsicInst.h>
#include <llvm/IR/Module.h>
#include <llvm/IR/ReplaceConstant.h>

#include "driver/judge/protocol.hpp"

namespace sunda::driver {
namespace {

using llvm::GlobalValue;

/// A group is named after its variable, and has that one's guard and initialiser too.
void leaveGroup(llvm::GlobalVariable& variable) {
  llvm::Comdat* group = variable.getComdat();
  if (group != nullptr && group->getName() == variable.getName()) {
    for (llvm::GlobalObject* member : llvm::to_vector(group->getUsers())) member->setComdat(nullptr);
  }
  variable.setComdat(nullptr);
}

void dropDefinition(llvm::GlobalVariable& variable) {
  leaveGroup(variable);
  // The optimiser may still read a constant.
  if (!variable.isConstant()) variable.setInitializer(nullptr);
  variable.setLinkage(variable.isConstant() ? GlobalValue::AvailableExternallyLinkage : GlobalValue::ExternalLinkage);
}

void reachThrough(const std::string& accessor, llvm::GlobalVariable& threadLocal) {
  const llvm::FunctionCallee callee = threadLocal.getParent()->getOrInsertFunction(accessor, threadLocal.getType());
  for (llvm::User* user : llvm::to_vector(threadLocal.users())) {
    auto* address = llvm::dyn_cast<llvm::IntrinsicInst>(user);
    if (address == nullptr || address->getIntrinsicID() != llvm::Intrinsic::threadlocal_address) continue;
    address->replaceAllUsesWith(llvm::IRBuilder<>(address).CreateCall(callee));
    address->eraseFromParent();
  }
  // Clang names a guard, and an object that it constructs, with no such intrinsic.
  llvm::convertUsersOfConstantsToInstructions({&threadLocal});
  for (llvm::Use& use : llvm::make_early_inc_range(threadLocal.uses())) {
    auto* user = llvm::dyn_cast<llvm::Instruction>(use.getUser());
    if (auto* merge = llvm::dyn_cast_or_null<llvm::PHINode>(user)) user = merge->getIncomingBlock(use)->getTerminator();
    if (user != nullptr) use.set(llvm::IRBuilder<>(user).CreateCall(callee));
  }
}

}  // namespace

void importInherited(llvm::Module& module, const std::vector<std::string>& symbols) {
  for (const std::string& symbol : symbols) {
    GlobalValue* value = module.getNamedValue(symbol);
    if (value == nullptr) continue;
    auto* variable = llvm::dyn_cast<llvm::GlobalVariable>(value);
    if (variable != nullptr && variable->hasInitializer() && variable->isWeakForLinker()) dropDefinition(*variable);
    if (!value->isDeclarationForLinker()) continue;
    value->setVisibility(GlobalValue::DefaultVisibility);
    value->setDSOLocal(false);
    if (variable == nullptr || !variable->isThreadLocal()) continue;
    variable->setThreadLocalMode(GlobalValue::GeneralDynamicTLSModel);
    if (llvm::is_contained(symbols, accessorOf(symbol))) reachThrough(accessorOf(symbol), *variable);
  }
}

}  // namespace sunda::driver
