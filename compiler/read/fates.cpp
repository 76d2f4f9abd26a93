#include "read/fates.hpp"

#include <clang/AST/Attr.h>
#include <clang/AST/StmtCXX.h>
#include <llvm/Support/Regex.h>

#include <algorithm>

#include "read/bodies.hpp"
#include "read/escapes.hpp"
#include "read/origins.hpp"
#include "read/stores.hpp"
#include "read/traits.hpp"

// Finds the objects that a function frees or takes over, which Java must then not free again.
//
//   void tally_destroy(tally* t) { if (!t) return; free(t); }        // Destroyed
//   void Train::add(Wagon* w) { wagons_.emplace_back(w); }           // Taken, as the elements are unique pointers
//   void Node::unref() { if (--count_ == 0) delete this; }           // MayBeDestroyed
namespace sunda::read {
namespace {

using api::Fate;
using llvm::dyn_cast;
using llvm::isa;

constexpr unsigned maxCallDepth = 3;

/// One with a deleter of its own may free nothing.
bool isOwningPointer(const clang::CXXRecordDecl* record) {
  const auto* instance = llvm::dyn_cast_if_present<clang::ClassTemplateSpecializationDecl>(record);
  return instance != nullptr && isStandardOneOf(*record, {"unique_ptr", "shared_ptr"}) &&
         essentialArguments(*instance).size() == 1;
}

bool hasOwningElements(const clang::CXXRecordDecl& container) {
  const auto* instance = dyn_cast<clang::ClassTemplateSpecializationDecl>(&container);
  return instance != nullptr && llvm::any_of(essentialArguments(*instance), [](const clang::TemplateArgument& each) {
           return each.getKind() == clang::TemplateArgument::Type &&
                  isOwningPointer(each.getAsType()->getAsCXXRecordDecl());
         });
}

Fate onSomePaths(Fate fate) {
  if (fate == Fate::Destroyed) return Fate::MayBeDestroyed;
  return fate == Fate::Taken ? Fate::MayBeTaken : fate;
}

class FateFinder {
 public:
  /// A null parameter stands for `this`.
  FateFinder(const clang::ParmVarDecl* parameter, unsigned depth) : parameter_(parameter), depth_(depth) {}

  Fate visit(const clang::Stmt& statement) {
    if (isa<clang::LambdaExpr>(statement)) return Fate::Unknown;
    Fate fate = isReassigned_ ? Fate::Unknown : fateAt(statement);
    if (mayBeReassigned_) fate = onSomePaths(fate);
    const auto* branch = dyn_cast<clang::IfStmt>(&statement);
    const bool isConditional = branch != nullptr ? !isNullCheck(branch->getCond())
                                                 : isa<clang::SwitchStmt, clang::ConditionalOperator>(statement);
    const bool wasReassigned = isReassigned_;
    bool mayHaveLeft = false;
    for (const clang::Stmt* child : statement.children()) {
      if (child == nullptr) continue;
      // What only a failure frees is still the caller's when the call returns.
      const Fate inner = isa<clang::CXXCatchStmt>(child) ? onSomePaths(visit(*child)) : visit(*child);
      fate = std::max(fate, isConditional || mayHaveLeft ? onSomePaths(inner) : inner);
      mayHaveLeft |= mayReturn(*child);
    }
    if (isConditional) isReassigned_ = wasReassigned;
    const auto* assignment = dyn_cast<clang::BinaryOperator>(&statement);
    if (assignment != nullptr && assignment->isAssignmentOp() && isIt(assignment->getLHS()))
      isReassigned_ = mayBeReassigned_ = true;
    return fate;
  }

 private:
  [[nodiscard]] bool isIt(const clang::Expr* expression) const { return mentionOf(parameter_, expression) != nullptr; }

  /// `p`, `!p` or `p == nullptr`, which decide nothing about an object.
  [[nodiscard]] bool isNullCheck(const clang::Expr* condition) const {
    if (condition == nullptr) return false;
    const clang::Expr* bare = condition->IgnoreParenImpCasts();
    if (const auto* unary = dyn_cast<clang::UnaryOperator>(bare))
      return unary->getOpcode() == clang::UO_LNot && isIt(unary->getSubExpr());
    const auto* binary = dyn_cast<clang::BinaryOperator>(bare);
    if (binary == nullptr || !binary->isEqualityOp()) return isIt(bare);
    const auto isNull = [](const clang::Expr* side) {
      return isa<clang::CXXNullPtrLiteralExpr, clang::GNUNullExpr, clang::IntegerLiteral>(side->IgnoreParenCasts());
    };
    return (isIt(binary->getLHS()) && isNull(binary->getRHS())) || (isIt(binary->getRHS()) && isNull(binary->getLHS()));
  }

  [[nodiscard]] bool mayReturn(const clang::Stmt& statement) const {
    const auto* branch = dyn_cast<clang::IfStmt>(&statement);
    return branch != nullptr && !isNullCheck(branch->getCond()) &&
           llvm::any_of(nodesOf(statement), llvm::IsaPred<clang::ReturnStmt, clang::CXXThrowExpr>);
  }

  [[nodiscard]] Fate fateAt(const clang::Stmt& statement) const {
    if (isIt(freedBy(statement))) return Fate::Destroyed;
    if (isIt(takenBy(statement))) return Fate::Taken;
    if (const auto* construction = dyn_cast<clang::CXXConstructExpr>(&statement))
      return fateAsArgument(*construction->getConstructor(), construction->arguments());
    const auto* call = dyn_cast<clang::CallExpr>(&statement);
    const clang::FunctionDecl* callee = call != nullptr ? call->getDirectCallee() : nullptr;
    if (callee == nullptr || isa<clang::CXXOperatorCallExpr>(call)) return Fate::Unknown;
    const auto* onObject = dyn_cast<clang::CXXMemberCallExpr>(call);
    if (onObject == nullptr || onObject->getMethodDecl() == nullptr) return fateAsArgument(*callee, call->arguments());
    if (isIt(onObject->getImplicitObjectArgument())) {
      return std::max(fateOf(*callee, std::nullopt, depth_ + 1), fateAsArgument(*callee, call->arguments()));
    }
    return fateAsArgument(*callee, call->arguments());
  }

  [[nodiscard]] Fate fateAsArgument(const clang::FunctionDecl& callee, clang::CallExpr::const_arg_range given) const {
    unsigned index = 0;
    for (const clang::Expr* argument : given) {
      if (isIt(argument) && !isStandard(callee)) return fateOf(callee, index, depth_ + 1);
      ++index;
    }
    return Fate::Unknown;
  }

  const clang::ParmVarDecl* parameter_;
  unsigned depth_;
  /// After `node = node->next`, the parameter names another object.
  bool isReassigned_ = false;
  bool mayBeReassigned_ = false;
};

const clang::DeclRefExpr* guardReleasedBy(const clang::Stmt* statement) {
  const auto* value = llvm::dyn_cast_if_present<clang::Expr>(statement);
  const auto* call = value != nullptr ? dyn_cast<clang::CXXMemberCallExpr>(value->IgnoreParenCasts()) : nullptr;
  if (call == nullptr || !isOwningPointer(call->getRecordDecl()) || call->getMethodDecl() == nullptr ||
      call->getMethodDecl()->getNameAsString() != "release")
    return nullptr;
  return dyn_cast<clang::DeclRefExpr>(call->getImplicitObjectArgument()->IgnoreParenCasts());
}

bool isMadeFrom(const clang::DeclRefExpr* guard, const clang::ParmVarDecl* parameter) {
  const auto* variable = guard != nullptr ? dyn_cast<clang::VarDecl>(guard->getDecl()) : nullptr;
  return variable != nullptr && variable->getInit() != nullptr && mentions(*variable->getInit(), parameter);
}

/// `guard.release();` may leave the object to the caller.
bool dropsGuard(const clang::FunctionDecl& definition, const clang::ParmVarDecl* parameter) {
  return llvm::any_of(nodesOf(definition), [&](const clang::Stmt* node) {
    return llvm::any_of(guardsDroppedIn(*node), [&](const auto* guard) { return isMadeFrom(guard, parameter); });
  });
}

bool lowersCountOf(const clang::Stmt& statement, const clang::ParmVarDecl* parameter) {
  const auto* unary = dyn_cast<clang::UnaryOperator>(&statement);
  const auto* atomic = dyn_cast<clang::AtomicExpr>(&statement);
  const auto* call = dyn_cast<clang::CallExpr>(&statement);
  std::string name = atomic != nullptr ? atomic->getOpAsString().str() : "";
  if (call != nullptr && call->getDirectCallee() != nullptr) name = call->getDirectCallee()->getNameAsString();
  static const llvm::Regex lowering("(^|_)(sub|dec)(_|$)|decrement|operator--", llvm::Regex::IgnoreCase);
  return (unary != nullptr ? unary->isDecrementOp() : lowering.match(name)) && mentions(statement, parameter);
}

/// `std::unique_ptr<Item> guard(item); ...; return guard.release();` gives the object back.
bool isOnlyGuarded(const clang::FunctionDecl& definition, const clang::ParmVarDecl* parameter) {
  return llvm::any_of(nodesOf(definition),
                      [&](const clang::Stmt* node) { return isMadeFrom(guardReturnedBy(*node), parameter); });
}

/// `check(item); delete item;` frees nothing if the check throws.
bool callsWhatThrows(const clang::FunctionDecl& definition) {
  return llvm::any_of(nodesOf(definition), [](const clang::Stmt* node) {
    const auto* call = dyn_cast<clang::CallExpr>(node);
    const clang::FunctionDecl* callee = call != nullptr ? call->getDirectCallee() : nullptr;
    const clang::FunctionDecl* body = callee != nullptr && !isStandard(*callee) ? definitionOf(*callee) : nullptr;
    return body != nullptr && llvm::any_of(nodesOf(*body), llvm::IsaPred<clang::CXXThrowExpr>);
  });
}

}  // namespace

const clang::Expr* takenBy(const clang::Stmt& statement) {
  if (const auto* construction = dyn_cast<clang::CXXConstructExpr>(&statement)) {
    const bool takes = construction->getNumArgs() == 1 && isOwningPointer(construction->getConstructor()->getParent());
    return takes ? construction->getArg(0) : nullptr;
  }
  const auto* call = dyn_cast<clang::CXXMemberCallExpr>(&statement);
  const clang::CXXMethodDecl* method = call != nullptr ? call->getMethodDecl() : nullptr;
  if (method == nullptr || !isStandard(*method) || method->getIdentifier() == nullptr || call->getNumArgs() == 0)
    return nullptr;
  const clang::CXXRecordDecl& holder = *method->getParent();
  const bool takes = isOwningPointer(&holder) ? method->getName() == "reset" && call->getNumArgs() == 1
                                              : method->getName().contains("emplace") && hasOwningElements(holder);
  return takes ? call->getArg(call->getNumArgs() - 1) : nullptr;
}

const clang::DeclRefExpr* guardReturnedBy(const clang::Stmt& statement) {
  const auto* exit = dyn_cast<clang::ReturnStmt>(&statement);
  return exit != nullptr ? guardReleasedBy(exit->getRetValue()) : nullptr;
}

std::vector<const clang::DeclRefExpr*> guardsDroppedIn(const clang::Stmt& statement) {
  std::vector<const clang::DeclRefExpr*> guards;
  const auto* branch = dyn_cast<clang::IfStmt>(&statement);
  if (branch == nullptr && !isa<clang::CompoundStmt, clang::SwitchCase>(statement)) return guards;
  for (const clang::Stmt* child : statement.children()) {
    const clang::DeclRefExpr* guard = guardReleasedBy(child);
    if (guard != nullptr && (branch == nullptr || child != branch->getCond())) guards.push_back(guard);
  }
  return guards;
}

std::vector<const clang::Expr*> freedAtZero(const clang::FunctionDecl& definition,
                                            const clang::ParmVarDecl* parameter) {
  static const llvm::Regex freeing("(dealloc|delete|destroy|free)_*$", llvm::Regex::IgnoreCase);
  std::vector<const clang::Expr*> found;
  for (const clang::Stmt* node : nodesOf(definition)) {
    const auto* branch = dyn_cast<clang::IfStmt>(node);
    if (branch == nullptr || branch->getCond() == nullptr) continue;
    for (const clang::Stmt* inner : nodesOf(*branch->getThen())) {
      const auto* call = dyn_cast<clang::CallExpr>(inner);
      const clang::FunctionDecl* callee = call != nullptr ? call->getDirectCallee() : nullptr;
      if (callee == nullptr || call->getNumArgs() != 1 || isa<clang::CXXMethodDecl>(callee)) continue;
      const clang::Expr* mention = mentionOf(parameter, call->getArg(0));
      if (mention != nullptr && definitionOf(*callee) == nullptr && freeing.match(callee->getNameAsString()) &&
          llvm::any_of(nodesOf(*branch->getCond()),
                       [&](const clang::Stmt* each) { return lowersCountOf(*each, parameter); }))
        found.push_back(mention);
    }
  }
  return found;
}

Fate declaredFateOf(const clang::FunctionDecl& function, unsigned index) {
  for (const auto* ownership : function.getMostRecentDecl()->specific_attrs<clang::OwnershipAttr>()) {
    const auto isIt = [&](clang::ParamIdx each) { return each.getASTIndex() == index; };
    if (ownership->getOwnKind() != clang::OwnershipAttr::Returns && llvm::any_of(ownership->args(), isIt))
      return ownership->getOwnKind() == clang::OwnershipAttr::Takes ? Fate::Destroyed : Fate::Taken;
  }
  return isDeclaredOwner(function.getParamDecl(index)->getType()) ? Fate::Taken : Fate::Unknown;
}

Fate fateOf(const clang::FunctionDecl& function, std::optional<unsigned> parameter, unsigned depth) {
  if (parameter &&
      (*parameter >= function.getNumParams() || !function.getParamDecl(*parameter)->getType()->isPointerType()))
    return Fate::Unknown;
  if (const Fate declared = parameter ? declaredFateOf(function, *parameter) : Fate::Unknown; declared != Fate::Unknown)
    return declared;
  const clang::FunctionDecl* definition = depth <= maxCallDepth ? definitionOf(function) : nullptr;
  if (definition == nullptr) return Fate::Unknown;
  FateFinder finder(parameter ? definition->getParamDecl(*parameter) : nullptr, depth);
  Fate fate = finder.visit(*definition->getBody());
  if (const auto* constructor = dyn_cast<clang::CXXConstructorDecl>(definition)) {
    for (const clang::CXXCtorInitializer* initializer : constructor->inits())
      fate = std::max(fate, finder.visit(*initializer->getInit()));
  }
  if (fate == Fate::Destroyed && callsWhatThrows(*definition)) return Fate::MayBeDestroyed;
  // A guard frees it only if the function fails.
  if (parameter && fate == Fate::Taken && isOnlyGuarded(*definition, definition->getParamDecl(*parameter)))
    return Fate::MayBeDestroyed;
  if (parameter && fate == Fate::Taken && dropsGuard(*definition, definition->getParamDecl(*parameter)))
    return Fate::MayBeTaken;
  if (parameter && fate == Fate::Unknown && !freedAtZero(*definition, definition->getParamDecl(*parameter)).empty())
    return Fate::MayBeDestroyed;
  return parameter && !storesThatAreDeleted(*definition, *parameter).empty() ? std::max(fate, Fate::Taken) : fate;
}

void readFates(const clang::FunctionDecl& function, api::Function& result) {
  const unsigned receivers = function.getNumParams() - result.parameters.size();
  for (auto [position, parameter] : llvm::enumerate(result.parameters)) {
    const unsigned index = receivers + position;
    parameter.fate = fateOf(function, index);
    parameter.isDeclared |= declaredFateOf(function, index) != Fate::Unknown;
    parameter.output = originOfOutput(function, index);
  }
  if (result.kind == api::Function::Kind::Method) {
    result.receiverFate = fateOf(function, std::nullopt);
    result.isReceiverTransient = isReceiverTransient(function);
  }
  if (const clang::FunctionDecl* definition = definitionOf(function)) {
    result.deletesAny = llvm::any_of(nodesOf(*definition), [](const clang::Stmt* each) { return freedBy(*each); });
  }
  readOrigin(function, result);
}

}  // namespace sunda::read
