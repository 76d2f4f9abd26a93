#include "read/result_stores.hpp"

#include "read/bodies.hpp"
#include "read/speller.hpp"
#include "read/traits.hpp"

// Finds the addresses that go into a result. Behind a pointer to its base, the runtime could not see them.
//
//   template <class T> std::shared_ptr<Setting> bound(T& to) { return std::make_shared<Bound<T>>(&to); }
//   std::unique_ptr<Reader> over(Page& page) { auto made = std::make_unique<Scan>(); made->page = &page; return made; }
namespace sunda::read {
namespace {

using clang::Expr;
using llvm::dyn_cast;
using llvm::isa;

/// Whether it calls one of these standard functions. In a template's own body, only the name may be known.
bool callsOneOf(const clang::CallExpr& call, std::initializer_list<llvm::StringRef> names) {
  if (const clang::FunctionDecl* callee = call.getDirectCallee())
    return isStandard(*callee) && callee->getIdentifier() != nullptr && llvm::is_contained(names, callee->getName());
  clang::DeclarationName name;
  if (const auto* overloads = dyn_cast<clang::OverloadExpr>(call.getCallee())) name = overloads->getName();
  if (const auto* member = dyn_cast<clang::CXXDependentScopeMemberExpr>(call.getCallee())) name = member->getMember();
  return llvm::is_contained(names, name.getAsString());
}

/// What an expression takes a member or an element of. Otherwise null.
const Expr* wholeOf(const Expr& part) {
  if (const auto* member = dyn_cast<clang::MemberExpr>(&part)) return member->getBase();
  if (const auto* member = dyn_cast<clang::CXXDependentScopeMemberExpr>(&part))
    return member->isImplicitAccess() ? nullptr : member->getBase();
  if (const auto* member = dyn_cast<clang::UnresolvedMemberExpr>(&part))
    return member->isImplicitAccess() ? nullptr : member->getBase();
  const auto* call = dyn_cast<clang::CXXOperatorCallExpr>(&part);
  return call != nullptr ? call->getArg(0) : nullptr;
}

/// Whether it points a member at what one of its parameters refers to.
bool pointsMemberAt(const clang::CXXConstructorDecl& constructor, unsigned index) {
  const auto* definition = llvm::dyn_cast_if_present<clang::CXXConstructorDecl>(definitionOf(constructor));
  if (definition == nullptr || index >= definition->getNumParams()) return false;
  const clang::ParmVarDecl* parameter = definition->getParamDecl(index);
  return llvm::any_of(definition->inits(), [&](const clang::CXXCtorInitializer* each) {
    if (each->getMember() == nullptr || !each->getMember()->getType()->isPointerOrReferenceType()) return false;
    const Expr* value = each->getInit()->IgnoreParenCasts();
    // Parentheses, braces and `&` each have one operand.
    while (isa<clang::ParenListExpr, clang::InitListExpr, clang::UnaryOperator>(value) &&
           llvm::hasSingleElement(value->children())) {
      value = llvm::cast<Expr>(*value->child_begin())->IgnoreParenCasts();
    }
    return mentionOf(parameter, value) != nullptr;
  });
}

class ResultFinder {
 public:
  ResultFinder(const clang::FunctionDecl& definition, unsigned index)
      : nodes_(nodesOf(definition)), parameter_(*definition.getParamDecl(index)) {}

  bool find() {
    return llvm::any_of(nodes_, [&](const clang::Stmt* node) {
      const auto* exit = dyn_cast<clang::ReturnStmt>(node);
      return exit != nullptr && holds(exit->getRetValue());
    });
  }

 private:
  /// `&value` or `std::ref(value)`, which are only written so that something can point at it.
  [[nodiscard]] bool isAddress(const Expr* expression) const {
    if (!parameter_.getType()->isLValueReferenceType()) return false;
    const Expr* bare = expression->IgnoreParenCasts();
    if (const auto* unary = dyn_cast<clang::UnaryOperator>(bare))
      return unary->getOpcode() == clang::UO_AddrOf && isIt(unary->getSubExpr());
    const auto* call = dyn_cast<clang::CallExpr>(bare);
    return call != nullptr && call->getNumArgs() == 1 && isIt(call->getArg(0)) &&
           callsOneOf(*call, {"addressof", "ref", "cref"});
  }

  [[nodiscard]] bool isIt(const Expr* expression) const { return mentionOf(&parameter_, expression) != nullptr; }

  /// Whether the value is, or is made from, an object that has the address.
  bool holds(const clang::Stmt* value) {
    const auto* expression = llvm::dyn_cast_if_present<Expr>(value);
    if (expression == nullptr) return false;
    if (isAddress(expression)) return true;
    const Expr* bare = expression->IgnoreParenCasts();
    const auto holdsIt = [&](const clang::Stmt* each) { return holds(each); };
    if (const auto* name = dyn_cast<clang::DeclRefExpr>(bare)) return holdsAsLocal(*name->getDecl());
    if (const auto* choice = dyn_cast<clang::ConditionalOperator>(bare))
      return holds(choice->getTrueExpr()) || holds(choice->getFalseExpr());
    if (const auto* call = dyn_cast<clang::CallExpr>(bare)) {
      return callsOneOf(*call, {"make_shared", "make_unique", "allocate_shared", "make_optional", "make_pair",
                                "make_tuple", "move", "static_pointer_cast"}) &&
             (llvm::any_of(call->arguments(), holdsIt) || isForwardedToHolder(*call));
    }
    if (const auto* construction = dyn_cast<clang::CXXConstructExpr>(bare)) {
      const clang::CXXConstructorDecl& constructor = *construction->getConstructor();
      if (constructor.getParent()->getName() == "basic_string") return false;
      for (unsigned i = 0; !isStandard(constructor) && i < construction->getNumArgs(); ++i) {
        if (isIt(construction->getArg(i)) && pointsMemberAt(constructor, i)) return true;
      }
    }
    return isa<clang::CXXConstructExpr, clang::CXXNewExpr, clang::CXXUnresolvedConstructExpr, clang::InitListExpr,
               clang::ParenListExpr, clang::CXXBindTemporaryExpr, clang::CXXStdInitializerListExpr>(bare) &&
           llvm::any_of(bare->children(), holdsIt);
  }

  /// For `make_shared<Scan>(page)`, where only Scan's constructor shows that it is no copy.
  [[nodiscard]] bool isForwardedToHolder(const clang::CallExpr& call) const {
    const clang::FunctionDecl* callee = call.getDirectCallee();
    if (callee == nullptr || !callsOneOf(call, {"make_shared", "make_unique"})) return false;
    const clang::CXXRecordDecl* made =
        callee->getTemplateSpecializationArgs()->get(0).getAsType()->getAsCXXRecordDecl();
    if (made == nullptr || !made->hasDefinition() || isStandard(*made)) return false;
    return llvm::any_of(made->getDefinition()->ctors(), [&](const clang::CXXConstructorDecl* constructor) {
      if (call.getNumArgs() < constructor->getMinRequiredArguments() || call.getNumArgs() > constructor->getNumParams())
        return false;
      for (unsigned i = 0; i < call.getNumArgs(); ++i) {
        const clang::QualType type = constructor->getParamDecl(i)->getType();
        if (isIt(call.getArg(i)) && type->isPointerType() == parameter_.getType()->isPointerType() &&
            pointsMemberAt(*constructor, i))
          return true;
      }
      return false;
    });
  }

  bool holdsAsLocal(const clang::ValueDecl& declaration) {
    const auto* local = dyn_cast<clang::VarDecl>(&declaration);
    if (local == nullptr || !local->isLocalVarDecl() || !local->hasLocalStorage() ||
        local->getType()->isPointerOrReferenceType() || !seen_.insert(local).second)
      return false;
    const auto isInLocal = [&](const Expr* place) {
      while (place != nullptr && mentionOf(local, place) == nullptr) place = wholeOf(*place->IgnoreParenCasts());
      return place != nullptr;
    };
    return holds(local->getInit()) || llvm::any_of(nodes_, [&](const clang::Stmt* node) {
             if (const auto* assignment = dyn_cast<clang::BinaryOperator>(node); assignment != nullptr)
               return assignment->isAssignmentOp() && isInLocal(assignment->getLHS()) && holds(assignment->getRHS());
             if (const auto* call = dyn_cast<clang::CXXOperatorCallExpr>(node); call != nullptr)
               return call->isAssignmentOp() && isInLocal(call->getArg(0)) && holds(call->getArg(1));
             const auto* call = dyn_cast<clang::CallExpr>(node);
             return call != nullptr &&
                    callsOneOf(*call, {"emplace", "emplace_back", "emplace_front", "try_emplace", "insert", "push_back",
                                       "push_front", "reset"}) &&
                    isInLocal(call->getCallee()) &&
                    llvm::any_of(call->arguments(), [&](const Expr* each) { return holds(each); });
           });
  }

  std::vector<const clang::Stmt*> nodes_;
  const clang::ParmVarDecl& parameter_;
  llvm::SmallPtrSet<const clang::VarDecl*, 4> seen_;
};

}  // namespace

bool isStoredInResult(const clang::FunctionDecl& function, unsigned index) {
  const clang::CXXRecordDecl* result = function.getReturnType()->getAsCXXRecordDecl();
  const clang::QualType type = function.getParamDecl(index)->getType();
  const clang::FunctionDecl* definition = definitionOf(function);
  return result != nullptr && definition != nullptr && (type->isPointerType() || type->isLValueReferenceType()) &&
         isStandardOneOf(*result, {"shared_ptr", "unique_ptr", "optional", "pair", "tuple", "vector", "deque", "list",
                                   "map", "unordered_map"}) &&
         ResultFinder(*definition, index).find();
}

}  // namespace sunda::read
