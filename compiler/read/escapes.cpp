#include "read/escapes.hpp"

#include <clang/AST/ExprCXX.h>
#include <clang/AST/StmtCXX.h>
#include <clang/Basic/Builtins.h>

#include <cstdint>

#include "read/speller.hpp"
#include "read/traits.hpp"

// Proves that a function does not keep an address that it is given, so that Java need not keep the object alive.
//
//   int first(const int* values) { return values[0] + 1; }  // proven
//   void watch(const int* values) { watched = values; }     // not proven
//
// Each expression gets a Role, from the innermost outwards. In `first`, `values` is the Variable, loading it gives an
// Address, the subscript gives the Object, and loading that is Harmless. In `watch`, the Address is the right side of
// an assignment, so it has Escaped. So has any use that is not listed here.
namespace sunda::read {
namespace {

using llvm::dyn_cast;
using llvm::isa;

/// How many calls deep an address is followed. It also ends recursion.
constexpr unsigned maxCallDepth = 3;

/// What an expression is, with respect to the address being followed.
enum class Role : std::uint8_t {
  Variable,  ///< The pointer parameter itself.
  Address,   ///< A pointer into the caller's object.
  Object,    ///< That object, or a part of it.
  Harmless,
  Escaped,
};

/// Whether the function keeps no address from `parameter`, or from `this` if that is empty.
bool isContained(const clang::FunctionDecl& function, std::optional<unsigned> parameter, unsigned depth);

bool isStandardString(const clang::CXXRecordDecl& record) {
  return isStandard(record) && record.getName() == "basic_string";
}

/// Its methods keep no pointer to it.
bool isStandardContainer(const clang::CXXRecordDecl& record) {
  return isStandardOneOf(record, {"vector", "deque", "list", "set", "multiset", "map", "multimap", "unordered_set",
                                  "unordered_map", "array", "optional", "unique_ptr", "atomic", "__atomic_base"});
}

/// The role of a call's result, if that may point into an argument.
Role roleOfResult(const clang::Expr& call) {
  if (call.isGLValue()) return Role::Object;
  if (call.getType()->isPointerType()) return Role::Address;
  const clang::CXXRecordDecl* record = call.getType()->getAsCXXRecordDecl();
  return record == nullptr || isStandardString(*record) ? Role::Harmless : Role::Escaped;
}

/// The functions of <string.h> that keep nothing.
bool isStringFunction(const clang::FunctionDecl& function) {
  const unsigned id = function.getBuiltinID();
  if (id == clang::Builtin::BIfree) return false;
  return function.getMemoryFunctionKind() != 0 ||
         llvm::is_contained({clang::Builtin::BIstrcmp, clang::Builtin::BIstrcpy, clang::Builtin::BI__builtin_strlen},
                            id);
}

/// Whether a standard function only compares this argument with its elements.
bool isSearchFor(const clang::Stmt& user, const clang::Stmt& operand) {
  const auto* call = dyn_cast<clang::CallExpr>(&user);
  const clang::FunctionDecl* callee = call != nullptr ? call->getDirectCallee() : nullptr;
  return callee != nullptr && isStandard(*callee) && callee->getIdentifier() != nullptr && call->getNumArgs() > 0 &&
         call->getArg(call->getNumArgs() - 1) == &operand &&
         llvm::is_contained({"contains", "count", "erase", "find", "remove"}, callee->getName());
}

class Tracker {
 public:
  Tracker(const clang::VarDecl* parameter, unsigned depth, Mentions ignored = {})
      : parameter_(parameter), depth_(depth), ignored_(std::move(ignored)) {}

  bool isContainedIn(const clang::FunctionDecl& definition) {
    if (const auto* constructor = dyn_cast<clang::CXXConstructorDecl>(&definition)) {
      for (const clang::CXXCtorInitializer* initializer : constructor->inits()) {
        if (visit(*initializer->getInit()) != Role::Harmless) return false;
      }
    }
    return visit(*definition.getBody()) == Role::Harmless;
  }

  /// The statement's role, worked out from its children's.
  Role visit(const clang::Stmt& statement) {
    if (ignored_.contains(&statement)) return Role::Harmless;
    if (const auto* reference = dyn_cast<clang::DeclRefExpr>(&statement);
        reference && reference->getDecl() == parameter_) {
      if (reference->refersToEnclosingVariableOrCapture()) return Role::Escaped;
      return parameter_->getType()->isReferenceType() ? Role::Object : Role::Variable;
    }
    if (isa<clang::CXXThisExpr>(statement) && parameter_ == nullptr) return Role::Address;
    if (isa<clang::CoroutineBodyStmt, clang::StmtExpr>(statement)) return Role::Escaped;
    if (isa<clang::UnaryExprOrTypeTraitExpr>(statement)) return Role::Harmless;

    Role result = Role::Harmless;
    for (const clang::Stmt* child : statement.children()) {
      Role role = child != nullptr ? visit(*child) : Role::Harmless;
      if (role != Role::Harmless && role != Role::Escaped) role = use(statement, *child, role);
      if (role == Role::Escaped) return role;
      if (role != Role::Harmless) result = role;
    }
    return result;
  }

 private:
  Role use(const clang::Stmt& user, const clang::Stmt& operand, Role role) {
    if (const auto* expression = dyn_cast<clang::Expr>(&user); expression != nullptr && expression->isTypeDependent()) {
      return Role::Escaped;
    }
    if (isa<clang::ParenExpr, clang::FullExpr, clang::ConditionalOperator>(user)) return role;
    // A value that a statement discards.
    if (isa<clang::CompoundStmt, clang::ForStmt, clang::WhileStmt, clang::IfStmt, clang::SwitchCase>(user)) {
      return Role::Harmless;
    }
    if (const auto* cast = dyn_cast<clang::CastExpr>(&user)) return useInCast(*cast, role);
    if (const auto* unary = dyn_cast<clang::UnaryOperator>(&user)) return useInUnary(*unary, role);
    if (const auto* binary = dyn_cast<clang::BinaryOperator>(&user)) return useInBinary(*binary, operand, role);
    if (role != Role::Object && isSearchFor(user, operand)) return Role::Harmless;
    if (role == Role::Variable) return Role::Escaped;
    if (isa<clang::ArraySubscriptExpr, clang::MemberExpr>(user)) return Role::Object;
    if (const auto* call = dyn_cast<clang::CallExpr>(&user)) return useInCall(*call, operand);
    if (const auto* construction = dyn_cast<clang::CXXConstructExpr>(&user)) {
      const auto index = llvm::find(construction->arguments(), &operand) - construction->arg_begin();
      return useAsArgument(*construction->getConstructor(), index);
    }
    return Role::Escaped;
  }

  static Role useInCast(const clang::CastExpr& cast, Role role) {
    switch (cast.getCastKind()) {
      case clang::CK_LValueToRValue: return role == Role::Variable ? Role::Address : Role::Harmless;
      case clang::CK_FunctionToPointerDecay:
      case clang::CK_ArrayToPointerDecay: return Role::Address;
      case clang::CK_PointerToBoolean:
      case clang::CK_ToVoid: return Role::Harmless;
      case clang::CK_NoOp:
      case clang::CK_BitCast:
      case clang::CK_DerivedToBase:
      case clang::CK_UncheckedDerivedToBase:
      case clang::CK_BaseToDerived: return role;
      default: return Role::Escaped;
    }
  }

  static Role useInUnary(const clang::UnaryOperator& unary, Role role) {
    if (unary.isIncrementDecrementOp()) {
      if (unary.isPrefix()) return role;
      return role == Role::Variable ? Role::Address : Role::Harmless;
    }
    if (unary.getOpcode() == clang::UO_Deref && role == Role::Address) return Role::Object;
    return unary.getOpcode() == clang::UO_AddrOf && role == Role::Object ? Role::Address : Role::Escaped;
  }

  static Role useInBinary(const clang::BinaryOperator& binary, const clang::Stmt& operand, Role role) {
    if (binary.isAssignmentOp()) return binary.getLHS() == &operand ? role : Role::Escaped;
    if (binary.isCommaOp()) return binary.getLHS() == &operand ? Role::Harmless : role;
    if (binary.isComparisonOp()) return Role::Harmless;
    if (binary.isAdditiveOp()) return binary.getType()->isPointerType() ? role : Role::Harmless;
    return Role::Escaped;
  }

  Role useInCall(const clang::CallExpr& call, const clang::Stmt& operand) {
    const clang::FunctionDecl* callee = call.getDirectCallee();
    if (call.getCallee() == &operand && call.getCallee()->getType()->isFunctionPointerType()) return Role::Harmless;
    if (callee == nullptr) return Role::Escaped;
    const auto* method = dyn_cast<clang::CXXMethodDecl>(callee);
    const bool isReceiverFirst =
        isa<clang::CXXOperatorCallExpr>(call) && method != nullptr && !method->isExplicitObjectMemberFunction();
    if (call.getCallee() == &operand || (isReceiverFirst && call.getArg(0) == &operand)) {
      if (method == nullptr || method->isExplicitObjectMemberFunction()) return Role::Escaped;
      const bool isLookUp =
          isStandard(*method) && !method->isVirtual() && call.getNumArgs() <= (isReceiverFirst ? 2 : 1);
      if (isStandardString(*method->getParent()) || (isLookUp && method->isConst())) return roleOfResult(call);
      // Its result may be an iterator, which is harmless only if it is discarded.
      if (isStandardContainer(*method->getParent()))
        return call.getType()->isRecordType() ? Role::Object : roleOfResult(call);
      return isContained(*method, std::nullopt, depth_ + 1) ? Role::Harmless : Role::Escaped;
    }
    if (isStringFunction(*callee)) return roleOfResult(call);
    const auto index = llvm::find(call.arguments(), &operand) - call.arg_begin();
    return useAsArgument(*callee, index - (isReceiverFirst ? 1 : 0));
  }

  Role useAsArgument(const clang::FunctionDecl& callee, unsigned index) {
    bool isCopy = false;
    if (const auto* method = dyn_cast<clang::CXXMethodDecl>(&callee)) {
      const auto* constructor = dyn_cast<clang::CXXConstructorDecl>(method);
      isCopy = constructor != nullptr ? constructor->isCopyConstructor() : method->isCopyAssignmentOperator();
      isCopy = (isCopy && (method->isDefaulted() || isStandard(*method))) || isStandardString(*method->getParent());
    } else if (isStandard(callee)) {
      isCopy = llvm::is_contained({clang::OO_EqualEqual, clang::OO_ExclaimEqual, clang::OO_Less, clang::OO_Spaceship},
                                  callee.getOverloadedOperator());
    }
    return isCopy || isContained(callee, index, depth_ + 1) ? Role::Harmless : Role::Escaped;
  }

  const clang::VarDecl* parameter_;
  unsigned depth_;
  Mentions ignored_;
};

bool isContained(const clang::FunctionDecl& function, std::optional<unsigned> parameter, unsigned depth) {
  const auto* method = dyn_cast<clang::CXXMethodDecl>(&function);
  if (depth > maxCallDepth || (method != nullptr && method->isVirtual())) return false;
  const clang::FunctionDecl* definition = function.getDefinition();
  // A template's own body can stand in for an instance's, since any use that depends on its parameters escapes.
  if (definition == nullptr && function.getTemplateInstantiationPattern() != nullptr) {
    definition = function.getTemplateInstantiationPattern()->getDefinition();
  }
  if (definition == nullptr || definition->getBody() == nullptr || definition->isInvalidDecl()) return false;
  if (parameter && *parameter >= definition->getNumParams()) return false;
  if (llvm::any_of(definition->parameters(), [](const auto* each) { return each->isParameterPack(); })) return false;
  // In a pattern, an unqualified call can use `this` without an expression for it.
  if (!parameter && definition->isTemplated()) return false;

  return Tracker(parameter ? definition->getParamDecl(*parameter) : nullptr, depth).isContainedIn(*definition);
}

}  // namespace

bool isProvenTransient(const clang::FunctionDecl& function, unsigned index) {
  const clang::QualType type = function.getParamDecl(index)->getType();
  if (isSpanLike(type)) return false;
  return (type->isPointerType() || type->isReferenceType()) && isContained(function, index, 0);
}

bool isReceiverTransient(const clang::FunctionDecl& method) { return isContained(method, std::nullopt, 0); }

bool isTransientBesides(const clang::FunctionDecl& definition, const clang::VarDecl& variable,
                        const Mentions& ignored) {
  return Tracker(&variable, 0, ignored).isContainedIn(definition);
}

}  // namespace sunda::read
