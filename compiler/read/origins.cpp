#include "read/origins.hpp"

#include <clang/AST/Attr.h>

#include "read/bodies.hpp"
#include "read/escapes.hpp"
#include "read/traits.hpp"

// Proves that a function gives its caller a new object, to which C++ keeps no pointer.
//
//   Kiln* create() { return new GasKiln; }                                  // New
//   Kiln* create() { auto* k = new GasKiln; all.push_back(k); return k; }   // Existing
//   Kiln* create() { return new GasKiln(this); }                            // Unknown, if that constructor is unseen
namespace sunda::read {
namespace {

using api::Origin;
using llvm::dyn_cast;
using llvm::isa;

constexpr unsigned maxCallDepth = 3;

Origin originOfResult(const clang::FunctionDecl& function, unsigned depth);

/// A constructor can hand its object to a parent, which then deletes it.
bool keepsItselfPrivate(const clang::CXXConstructorDecl& constructor) {
  if (constructor.isTrivial() || isStandard(constructor)) return true;
  const auto* definition = llvm::dyn_cast_if_present<clang::CXXConstructorDecl>(definitionOf(constructor));
  if (definition == nullptr || !isReceiverTransient(constructor)) return false;
  return llvm::all_of(definition->inits(), [](const clang::CXXCtorInitializer* initializer) {
    const auto* base = dyn_cast<clang::CXXConstructExpr>(initializer->getInit()->IgnoreImplicit());
    return initializer->isAnyMemberInitializer() || (base != nullptr && keepsItselfPrivate(*base->getConstructor()));
  });
}

/// Joins the origins of all the values that a function gives in one way.
class OriginFinder {
 public:
  OriginFinder(const clang::FunctionDecl& definition, clang::QualType declared, unsigned depth)
      : definition_(definition), declared_(declared->getPointeeType()->getAsCXXRecordDecl()), depth_(depth) {}

  Origin of(const std::vector<const clang::Expr*>& values) {
    for (const clang::Expr* value : values) given_.insert(value->IgnoreParenCasts());
    for (const clang::Expr* value : values) add(*value);
    return origin_.value_or(Origin::Existing);
  }

 private:
  void join(Origin other) { origin_ = !origin_ || origin_ == other ? other : Origin::Unknown; }

  void add(const clang::Expr& value) {
    const clang::Expr& bare = *value.IgnoreParenCasts();
    if (isa<clang::CXXNullPtrLiteralExpr, clang::GNUNullExpr, clang::IntegerLiteral>(bare)) return;
    if (const auto* choice = dyn_cast<clang::ConditionalOperator>(&bare)) {
      add(*choice->getTrueExpr());
      add(*choice->getFalseExpr());
    } else if (const auto* creation = dyn_cast<clang::CXXNewExpr>(&bare)) {
      join(isPlainAndPrivate(*creation) ? Origin::New : Origin::Unknown);
    } else if (const auto* call = dyn_cast<clang::CallExpr>(&bare)) {
      join(originOfCall(*call));
    } else if (const auto* reference = dyn_cast<clang::DeclRefExpr>(&bare)) {
      addVariable(dyn_cast<clang::VarDecl>(reference->getDecl()));
    } else {
      join(bare.isTypeDependent() ? Origin::Unknown : Origin::Existing);
    }
  }

  [[nodiscard]] bool isPlainAndPrivate(const clang::CXXNewExpr& creation) const {
    const clang::CXXRecordDecl* made = creation.getAllocatedType()->getAsCXXRecordDecl();
    if (creation.isArray() || creation.getNumPlacementArgs() > 0 || made == nullptr || !canBeDeleted(*made))
      return false;
    const clang::CXXConstructExpr* construction = creation.getConstructExpr();
    return construction != nullptr ? keepsItselfPrivate(*construction->getConstructor()) : made->isAggregate();
  }

  /// Whether deleting it through the declared type is right.
  [[nodiscard]] bool canBeDeleted(const clang::CXXRecordDecl& made) const {
    if (declared_ == nullptr || !declared_->hasDefinition()) return false;
    const clang::CXXDestructorDecl* destructor = declared_->getDefinition()->getDestructor();
    return made.getCanonicalDecl() == declared_->getCanonicalDecl() ||
           (destructor != nullptr && destructor->isVirtual());
  }

  [[nodiscard]] Origin originOfCall(const clang::CallExpr& call) const {
    const clang::FunctionDecl* callee = call.getDirectCallee();
    if (callee == nullptr) return Origin::Unknown;
    if (callee->isExternC() && callee->getIdentifier() != nullptr &&
        llvm::is_contained({"malloc", "calloc"}, callee->getName())) {
      return Origin::Malloced;
    }
    if (isStandard(*callee)) {
      return callee->getIdentifier() != nullptr && callee->getName() == "release" ? Origin::Unknown : Origin::Existing;
    }
    const auto* method = dyn_cast<clang::CXXMethodDecl>(callee);
    const clang::CXXRecordDecl* made = callee->getReturnType()->getPointeeCXXRecordDecl();
    const Origin origin =
        method != nullptr && method->isVirtual() ? Origin::Unknown : originOfResult(*callee, depth_ + 1);
    return origin == Origin::New && (made == nullptr || !canBeDeleted(*made)) ? Origin::Unknown : origin;
  }

  void addVariable(const clang::VarDecl* variable) {
    if (variable == nullptr || !variable->hasLocalStorage() || isa<clang::ParmVarDecl>(variable))
      return join(Origin::Existing);
    if (!variables_.insert(variable).second) return;
    std::vector<const clang::Expr*> values;
    if (variable->getInit() != nullptr) values.push_back(variable->getInit());
    bool isStored = false;
    for (const clang::Stmt* node : nodesOf(definition_)) {
      const auto* assignment = dyn_cast<clang::BinaryOperator>(node);
      if (assignment != nullptr && assignment->isAssignmentOp() && mentionOf(variable, assignment->getLHS()))
        values.push_back(assignment->getRHS());
      isStored |= isStoreOf(*variable, *node);
    }
    if (!isTransientBesides(definition_, *variable, given_)) return join(isStored ? Origin::Existing : Origin::Unknown);
    for (const clang::Expr* value : values) add(*value);
  }

  /// Whether it assigns the variable to something, or gives it to a standard container or smart pointer.
  [[nodiscard]] bool isStoreOf(const clang::VarDecl& variable, const clang::Stmt& node) const {
    const auto isIt = [&](const clang::Expr* each) {
      const clang::Expr* mention = mentionOf(&variable, each);
      return mention != nullptr && !given_.contains(mention);
    };
    if (const auto* assignment = dyn_cast<clang::BinaryOperator>(&node))
      return assignment->isAssignmentOp() && isIt(assignment->getRHS());
    if (const auto* construction = dyn_cast<clang::CXXConstructExpr>(&node))
      return isStandard(*construction->getConstructor()) && llvm::any_of(construction->arguments(), isIt);
    const auto* call = dyn_cast<clang::CXXMemberCallExpr>(&node);
    return call != nullptr && call->getMethodDecl() != nullptr && isStandard(*call->getMethodDecl()) &&
           llvm::any_of(call->arguments(), isIt);
  }

  const clang::FunctionDecl& definition_;
  const clang::CXXRecordDecl* declared_;
  unsigned depth_;
  Mentions given_;
  llvm::SmallPtrSet<const clang::VarDecl*, 4> variables_;
  std::optional<Origin> origin_;
};

void addReturnedValues(const clang::Stmt& statement, std::vector<const clang::Expr*>& values) {
  const auto* exit = dyn_cast<clang::ReturnStmt>(&statement);
  if (exit != nullptr && exit->getRetValue() != nullptr) values.push_back(exit->getRetValue());
  for (const clang::Stmt* child : statement.children()) {
    if (child != nullptr && !isa<clang::LambdaExpr>(child)) addReturnedValues(*child, values);
  }
}

Origin originOfResult(const clang::FunctionDecl& function, unsigned depth) {
  const clang::FunctionDecl* definition = depth <= maxCallDepth ? definitionOf(function) : nullptr;
  if (definition == nullptr || !function.getReturnType()->isPointerType()) return Origin::Unknown;
  std::vector<const clang::Expr*> values;
  addReturnedValues(*definition->getBody(), values);
  return OriginFinder(*definition, function.getReturnType(), depth).of(values);
}

}  // namespace

bool isDeclaredOwner(clang::QualType type) {
  const auto* alias = type->getAs<clang::TemplateSpecializationType>();
  const clang::TemplateDecl* pattern = alias != nullptr ? alias->getTemplateName().getAsTemplateDecl() : nullptr;
  return pattern != nullptr && type->isPointerType() && pattern->getName() == "owner" &&
         isa<clang::NamespaceDecl>(pattern->getDeclContext()) &&
         llvm::cast<clang::NamespaceDecl>(pattern->getDeclContext())->getName() == "gsl";
}

void readOrigin(const clang::FunctionDecl& function, api::Function& result) {
  const auto isFromMalloc = [](const clang::OwnershipAttr* each) {
    return each->getOwnKind() == clang::OwnershipAttr::Returns && each->getModule()->isStr("malloc");
  };
  result.isOriginDeclared = true;
  if (isDeclaredOwner(function.getReturnType())) {
    result.origin = Origin::New;
  } else if (llvm::any_of(function.getMostRecentDecl()->specific_attrs<clang::OwnershipAttr>(), isFromMalloc)) {
    result.origin = Origin::Malloced;
  } else {
    result.isOriginDeclared = false;
    result.origin = originOfResult(function, 0);
  }
}

Origin originOfOutput(const clang::FunctionDecl& function, unsigned index) {
  const clang::QualType type = function.getParamDecl(index)->getType();
  const bool isOutput = (type->isPointerType() || type->isReferenceType()) && type->getPointeeType()->isPointerType();
  const clang::FunctionDecl* definition = isOutput ? definitionOf(function) : nullptr;
  if (definition == nullptr) return Origin::Unknown;
  const clang::ParmVarDecl& parameter = *definition->getParamDecl(index);
  std::vector<const clang::Expr*> values;
  Mentions written;
  for (const clang::Stmt* node : nodesOf(*definition)) {
    const auto* assignment = dyn_cast<clang::BinaryOperator>(node);
    if (assignment == nullptr || assignment->getOpcode() != clang::BO_Assign) continue;
    const clang::Expr* place = assignment->getLHS()->IgnoreParens();
    const auto* through = dyn_cast<clang::UnaryOperator>(place);
    if (type->isPointerType()) place = through != nullptr ? through->getSubExpr() : nullptr;
    if (const clang::Expr* mention = mentionOf(&parameter, place)) {
      values.push_back(assignment->getRHS());
      written.insert(mention);
    }
  }
  // Any other use may read the object back out, and store it.
  const auto isOtherUse = [&](const clang::Stmt* node) {
    const auto* through = dyn_cast<clang::UnaryOperator>(node);
    const auto* use = type->isReferenceType() ? dyn_cast<clang::DeclRefExpr>(node)
                      : through != nullptr && through->getOpcode() == clang::UO_Deref ? through->getSubExpr()
                                                                                      : nullptr;
    const clang::Expr* mention = mentionOf(&parameter, use);
    return mention != nullptr && !written.contains(mention);
  };
  if (values.empty() || llvm::any_of(nodesOf(*definition), isOtherUse) ||
      !isTransientBesides(*definition, parameter, written)) {
    return Origin::Unknown;
  }
  return OriginFinder(*definition, type->getPointeeType(), 0).of(values);
}

}  // namespace sunda::read
