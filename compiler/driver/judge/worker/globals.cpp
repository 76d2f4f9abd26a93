#include "driver/judge/worker/globals.hpp"

#include <llvm/IR/Constants.h>
#include <llvm/IR/InstIterator.h>
#include <llvm/IR/Instructions.h>
#include <llvm/IR/Module.h>

#include <map>

namespace sunda::driver {
namespace {

using llvm::dyn_cast;
using llvm::GlobalValue;

void makeMergeable(llvm::GlobalObject& object, GlobalValue::LinkageTypes linkage) {
  const bool wasLocal = object.hasLocalLinkage();
  object.setLinkage(linkage);
  if (wasLocal) object.setVisibility(GlobalValue::HiddenVisibility);
  object.setComdat(object.getParent()->getOrInsertComdat(object.getName()));
}

bool isSharableStatic(const llvm::GlobalVariable& variable) {
  const llvm::StringRef name = variable.getName();
  // Clang numbers unnamed types, `$_0`, differently in each shard.
  if (!variable.hasLocalLinkage() || variable.isConstant() || !name.starts_with("_Z") || name.contains("$_")) {
    return false;
  }
  // A thread-local that needs initialising has a function for that, and each shard's would run.
  return variable.getParent()->getNamedValue(("_ZTH" + name.drop_front(2)).str()) == nullptr;
}

const llvm::GlobalVariable* writableVariableAt(const llvm::Value* address) {
  const auto* variable = dyn_cast<llvm::GlobalVariable>(address->stripInBoundsConstantOffsets());
  return variable == nullptr || variable->isDeclaration() || variable->isConstant() ? nullptr : variable;
}

const llvm::GlobalVariable* variableWrittenBy(const llvm::Instruction& instruction) {
  if (const auto* store = dyn_cast<llvm::StoreInst>(&instruction))
    return writableVariableAt(store->getPointerOperand());
  if (const auto* call = dyn_cast<llvm::CallBase>(&instruction)) {
    // The object that a call constructs comes before its arguments.
    for (const llvm::Value* argument : call->args()) {
      if (const llvm::GlobalVariable* variable = writableVariableAt(argument)) return variable;
    }
  }
  return nullptr;
}

/// The variable that the function writes last, which is how an initialiser ends.
std::string variableInitializedBy(const llvm::Function& function) {
  std::string name;
  for (const llvm::Instruction& instruction : llvm::instructions(function)) {
    if (const llvm::GlobalVariable* variable = variableWrittenBy(instruction)) name = variable->getName();
  }
  return name;
}

class InitializerList {
 public:
  std::vector<Initializer> initializers;

  void add(llvm::Function& function, const llvm::Value* variable, std::uint64_t priority) {
    const llvm::StringRef name = function.getName();
    // Clang has one function that calls the initialisers of the ordinary variables in order.
    if (name.starts_with("_GLOBAL__")) {
      for (llvm::Instruction& instruction : llvm::instructions(function)) {
        const auto* call = dyn_cast<llvm::CallBase>(&instruction);
        llvm::Function* callee = call == nullptr ? nullptr : call->getCalledFunction();
        if (callee != nullptr && !callee->isDeclaration()) add(*callee, nullptr, priority);
      }
      return;
    }
    Initializer initializer{.symbol = name.str(), .priority = priority};
    if (name.starts_with("__cxx_global_var_init")) {
      initializer.variable = variable != nullptr ? variable->getName().str() : variableInitializedBy(function);
      initializer.symbol = initializer.variable;
    }
    initializer.name = initializer.symbol.empty() ? name.str() : initializer.symbol;
    if (function.hasLocalLinkage()) {
      initializer.symbol = "sunda.init." + std::to_string(repeats_[initializer.symbol]++) + "." + initializer.symbol;
      function.setName(initializer.symbol);
    }
    makeMergeable(function, GlobalValue::WeakODRLinkage);
    initializers.push_back(std::move(initializer));
  }

 private:
  std::map<std::string, unsigned> repeats_;
};

}  // namespace

void dropExports(llvm::Module& module) {
  for (GlobalValue& value : module.global_values()) {
    if (value.hasDLLExportStorageClass()) value.setDLLStorageClass(GlobalValue::DefaultStorageClass);
  }
}

void shareDefinitions(llvm::Module& module, const std::set<std::string>& thunks) {
  for (llvm::GlobalVariable& variable : module.globals()) {
    if (isSharableStatic(variable)) makeMergeable(variable, GlobalValue::LinkOnceODRLinkage);
  }
  for (GlobalValue& value : module.global_values()) {
    if (!value.hasExternalLinkage() || value.isDeclaration() || thunks.contains(value.getName().str())) continue;
    // With no group, since an alias and its target may not be dropped apart.
    value.setLinkage(GlobalValue::WeakODRLinkage);
  }
}

std::vector<Initializer> extractInitializers(llvm::Module& module) {
  llvm::GlobalVariable* constructors = module.getNamedGlobal("llvm.global_ctors");
  if (constructors == nullptr) return {};
  InitializerList list;
  for (const llvm::Use& use : constructors->getInitializer()->operands()) {
    const auto* entry = llvm::cast<llvm::Constant>(use.get());
    auto* function = dyn_cast<llvm::Function>(entry->getAggregateElement(1));
    if (function == nullptr || function->isDeclaration()) continue;
    list.add(*function, dyn_cast<llvm::GlobalVariable>(entry->getAggregateElement(2)),
             llvm::cast<llvm::ConstantInt>(entry->getAggregateElement(0U))->getZExtValue());
  }
  constructors->eraseFromParent();
  // Clang pins variables that have initialisers, which would keep what they refer to in the library.
  if (llvm::GlobalVariable* pinned = module.getNamedGlobal("llvm.used")) pinned->eraseFromParent();
  return std::move(list.initializers);
}

}  // namespace sunda::driver
