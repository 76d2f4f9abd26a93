#include "read/errno_use.hpp"

#include <clang/AST/ExprCXX.h>
#include <llvm/ADT/SmallPtrSet.h>

#include <algorithm>
#include <array>

#include "read/speller.hpp"

// Finds the calls between which `errno` must be kept, which costs each of them a few nanoseconds.
//
//   inline int enter(const char* path) { return chdir(path); }  // Possible
//   inline int lastError() { return errno; }                    // Seen
//   inline int add(int a, int b) { return a + b; }              // None, so its call may still be critical
namespace sunda::read {
namespace {

using api::ErrnoUse;
using llvm::dyn_cast;

/// Beyond so many, a function is taken to reach unseen code.
constexpr unsigned kMostBodies = 24;

bool isErrnoFunction(const clang::FunctionDecl& function) {
  return function.getIdentifier() != nullptr &&
         llvm::is_contained({"__errno_location", "__error", "_errno", "perror", "GetLastError", "WSAGetLastError"},
                            function.getName());
}

class ErrnoFinder {
 public:
  ErrnoUse in(const clang::FunctionDecl* function) {
    if (function == nullptr) return ErrnoUse::Possible;
    if (isErrnoFunction(*function)) return ErrnoUse::Seen;
    if (function->isTrivial() || function->hasAttr<clang::ConstAttr>() || function->hasAttr<clang::PureAttr>() ||
        (function->isConstexpr() && isStandard(*function))) {
      return ErrnoUse::None;
    }
    const clang::FunctionDecl* pattern = function->getTemplateInstantiationPattern();
    const clang::FunctionDecl* definition = function->getDefinition();
    if (definition == nullptr && pattern != nullptr) definition = pattern->getDefinition();
    if (definition == nullptr || definition->getBody() == nullptr) return ErrnoUse::Possible;
    if (!visited_.insert(definition).second) return ErrnoUse::None;
    if (visited_.size() > kMostBodies) return ErrnoUse::Possible;

    const auto* method = dyn_cast<clang::CXXMethodDecl>(function);
    ErrnoUse use = std::max(in(definition->getBody()),
                            method != nullptr && method->isVirtual() ? ErrnoUse::Possible : ErrnoUse::None);
    if (const auto* constructor = dyn_cast<clang::CXXConstructorDecl>(definition)) {
      for (const clang::CXXCtorInitializer* each : constructor->inits()) use = std::max(use, in(each->getInit()));
    }
    // `std::stoi` and its like use `errno` only for themselves.
    return isStandard(*function) ? std::min(use, ErrnoUse::Possible) : use;
  }

 private:
  ErrnoUse in(const clang::Stmt* statement) {
    if (statement == nullptr) return ErrnoUse::None;
    ErrnoUse use = ErrnoUse::None;
    if (const auto* call = dyn_cast<clang::CallExpr>(statement)) {
      use = in(call->getDirectCallee());
    } else if (const auto* construction = dyn_cast<clang::CXXConstructExpr>(statement)) {
      use = in(construction->getConstructor());
    }
    for (const clang::Stmt* child : statement->children()) use = std::max(use, in(child));
    return use;
  }

  llvm::SmallPtrSet<const clang::FunctionDecl*, kMostBodies> visited_;
};

/// Where the body is in a library, the name and the comment are all that there is to go by.
bool mayTellErrno(const api::Function& function) {
  if (function.errnoUse == ErrnoUse::Seen) return true;
  if (function.errnoUse == ErrnoUse::None) return false;
  std::string name = llvm::StringRef(function.name).lower();
  std::erase(name, '_');
  const auto isInName = [&](llvm::StringRef word) { return llvm::StringRef(name).contains(word); };
  const bool asksForError = function.parameters.empty() && function.kind != api::Function::Kind::Method &&
                            function.kind != api::Function::Kind::Constructor && isInName("err");
  return asksForError || llvm::any_of(std::array{"errno", "perror", "lasterr", "oserr", "syserr"}, isInName) ||
         llvm::StringRef(function.comment).contains("errno");
}

}  // namespace

ErrnoUse errnoUseOf(const clang::FunctionDecl& function) { return ErrnoFinder().in(&function); }

void settleErrnoUses(api::Api& api) {
  std::vector<api::Function*> all;
  for (api::Function& function : api.functions) all.push_back(&function);
  for (api::Record& record : api.records) {
    for (api::Function& function : record.functions) all.push_back(&function);
    for (api::Overridable& each : record.virtuals) all.push_back(&each.method);
  }
  if (llvm::any_of(all, [](const api::Function* function) { return mayTellErrno(*function); })) return;
  for (api::Function* function : all) function->errnoUse = ErrnoUse::None;
}

}  // namespace sunda::read
