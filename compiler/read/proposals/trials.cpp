#include "read/proposals/trials.hpp"

#include <llvm/ADT/SetVector.h>

#include "read/bodies.hpp"

namespace sunda::read {
namespace {

using llvm::dyn_cast;

/// Asks `isFollowed` of an instance, and then of each instance that a followed one calls.
void walkInstances(const clang::FunctionDecl& start, llvm::function_ref<bool(const clang::FunctionDecl&)> isFollowed) {
  llvm::SetVector<const clang::FunctionDecl*> instances;
  instances.insert(&start);
  for (std::size_t i = 0; i < instances.size(); ++i) {
    const clang::FunctionDecl* definition = instances[i]->getDefinition();
    if (!isFollowed(*instances[i]) || definition == nullptr) continue;
    for (const clang::Stmt* node : nodesOf(*definition)) {
      const clang::FunctionDecl* callee = calleeOf(*node);
      if (callee != nullptr && callee->isTemplateInstantiation()) instances.insert(callee);
    }
  }
}

}  // namespace

const clang::FunctionDecl* Trials::declare(const clang::FunctionTemplateDecl& pattern, const Arguments& arguments) {
  if (!isComplete(arguments)) return nullptr;
  const clang::FunctionDecl* instance =
      instantiateFunction(unit_, *pattern.getMostRecentDecl(), asWritten(unit_, arguments));
  return instance != nullptr && !instance->isDeleted() && meetsConstraints(unit_, *instance) ? instance : nullptr;
}

Failure Trials::define(const clang::FunctionDecl& instance) {
  if (instance.isTemplateInstantiation() && !instance.isDefined() && !instance.isInvalidDecl()) {
    ++count_;
    if (Failure failure = instantiateBody(unit_, instance, Callees::Instantiate)) return failure;
  }
  if (Failure failure = deduceResult(unit_, instance)) return failure;
  return earlierFailure(instance);
}

const clang::FunctionDecl* Trials::make(const clang::FunctionTemplateDecl& pattern, const Arguments& arguments) {
  const clang::FunctionDecl* instance = declare(pattern, arguments);
  return instance != nullptr && !define(*instance) ? instance : nullptr;
}

unsigned Trials::unpaidCode(const clang::FunctionDecl& instance) const {
  std::size_t nodes = 0;
  walkInstances(instance, [&](const clang::FunctionDecl& each) {
    if (paid_.contains(&each) || each.getDefinition() == nullptr) return false;
    nodes += nodesOf(*each.getDefinition()).size();
    return true;
  });
  return nodes;
}

void Trials::payFor(const clang::FunctionDecl& instance) {
  walkInstances(instance, [&](const clang::FunctionDecl& each) { return paid_.insert(&each).second; });
}

/// Clang reports a broken instance only to its first caller.
Failure Trials::earlierFailure(const clang::FunctionDecl& instance) {
  Failure failure;
  std::vector<const clang::Decl*> visited;
  walkInstances(instance, [&](const clang::FunctionDecl& each) {
    if (const std::string* message = unit_.log().failureOf(each); message != nullptr && !failure) failure = *message;
    visited.push_back(&each);
    return !failure && !sound_.contains(&each);
  });
  if (!failure) sound_.insert(visited.begin(), visited.end());
  return failure;
}

const clang::FunctionDecl* calleeOf(const clang::Stmt& node) {
  if (const auto* construction = dyn_cast<clang::CXXConstructExpr>(&node)) return construction->getConstructor();
  const auto* call = dyn_cast<clang::CallExpr>(&node);
  return call != nullptr ? call->getDirectCallee() : nullptr;
}

bool reinterprets(const clang::FunctionDecl& instance, clang::QualType type) {
  const auto leadsToType = [&](clang::QualType other) {
    return instance.getASTContext().hasSameUnqualifiedType(other->isPointerType() ? other->getPointeeType() : other,
                                                           type);
  };
  const auto isReinterpretation = [&](const clang::Stmt* node) {
    const auto* cast = dyn_cast<clang::CastExpr>(node);
    if (cast == nullptr) return false;
    const clang::CastKind kind = cast->getCastKind();
    return (kind == clang::CK_BitCast || kind == clang::CK_LValueBitCast || kind == clang::CK_IntegralToPointer) &&
           (leadsToType(cast->getType()) || leadsToType(cast->getSubExpr()->getType()));
  };
  bool isFound = false;
  walkInstances(instance, [&](const clang::FunctionDecl& each) {
    // The standard containers do so with memory in which they have made such an object.
    if (isFound || isStandard(each) || each.getDefinition() == nullptr) return false;
    isFound = llvm::any_of(nodesOf(*each.getDefinition()), isReinterpretation);
    return true;
  });
  return isFound;
}

}  // namespace sunda::read
