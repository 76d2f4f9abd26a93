// Rewrites the user's functions, before any code is made of them:
//
//     assert(ready)      calls sunda_fail_assertion, and not the C library's function
//     sum / count        sum / (count ?: sunda_fail_division("average", 0))
//     stamp->pence       (stamp ?: sunda_fail_null("stamp", "price"))->pence, if `stamp` is a parameter
//
// It is done to the AST, since only Clang knows which destructors an exception must run. The function's locks are
// then released, and its memory freed. The standard library is left as it is.

#include "driver/judge/worker/guards.hpp"

#include <clang/AST/ASTContext.h>
#include <clang/AST/Attr.h>
#include <clang/AST/DeclFriend.h>
#include <clang/AST/ExprCXX.h>
#include <clang/AST/Mangle.h>
#include <clang/AST/StmtCXX.h>
#include <clang/Frontend/MultiplexConsumer.h>
#include <llvm/ADT/StringSwitch.h>
#include <llvm/Support/SaveAndRestore.h>

#include "driver/judge/worker/faults.hpp"
#include "driver/judge/worker/notes.hpp"
#include "driver/judge/worker/pointer_uses.hpp"
#include "driver/judge/worker/syntax.hpp"
#include "read/known_calls.hpp"

namespace sunda::driver {
namespace {

using clang::Expr;
using llvm::dyn_cast;
using llvm::isa;

bool isStandard(const clang::Decl& declaration) {
  const clang::DeclContext* scope = declaration.getDeclContext();
  const auto* outermost = dyn_cast<clang::NamespaceDecl>(&declaration);
  for (; scope != nullptr; scope = scope->getParent()) {
    if (scope->isNamespace()) outermost = llvm::cast<clang::NamespaceDecl>(scope);
  }
  return outermost != nullptr && (outermost->getName() == "std" || outermost->getName().starts_with("__"));
}

/// The pointer or smart pointer parameter that an expression reads, under any casts that keep it null.
const clang::ParmVarDecl* pointerParameterIn(const Expr& expression) {
  if (!expression.isPRValue() || !expression.getType()->isPointerType()) return nullptr;
  const Expr* source = expression.IgnoreParenCasts();
  if (const auto* step = dyn_cast<clang::UnaryOperator>(source); step != nullptr && step->isPostfix())
    source = step->getSubExpr()->IgnoreParens();
  const auto* arrow = dyn_cast<clang::CXXOperatorCallExpr>(source);
  const bool isSmart = arrow != nullptr && arrow->getOperator() == clang::OO_Arrow;
  if (isSmart) source = arrow->getArg(0)->IgnoreParenImpCasts();
  const auto* name = dyn_cast<clang::DeclRefExpr>(source);
  const auto* parameter = name == nullptr ? nullptr : dyn_cast<clang::ParmVarDecl>(name->getDecl());
  return parameter != nullptr && (isSmart || parameter->getType()->isPointerType()) ? parameter : nullptr;
}

/// Whether the function reads through this argument whatever the others are. With a count, it may read nothing.
bool readsThrough(const clang::FunctionDecl& function, unsigned index) {
  const auto isCount = [](const clang::ParmVarDecl* each) { return each->getType()->isUnsignedIntegerType(); };
  if (index >= function.getNumParams() || llvm::any_of(function.parameters(), isCount)) return false;
  if (const auto* method = dyn_cast<clang::CXXMethodDecl>(&function); method != nullptr && isStandard(*method)) {
    const bool isRange = function.getNumParams() > 1 && function.getParamDecl(1)->getType()->isPointerType();
    return !isRange && method->getParent()->getName().starts_with("basic_string");
  }
  return read::needsText(function, index) ||
         llvm::any_of(function.specific_attrs<clang::NonNullAttr>(),
                      [&](const clang::NonNullAttr* each) { return each->isNonNull(index); });
}

bool isAddressOf(const clang::Stmt& statement) {
  const auto* unary = dyn_cast<clang::UnaryOperator>(&statement);
  return unary != nullptr && unary->getOpcode() == clang::UO_AddrOf;
}

bool isNoexcept(const clang::FunctionDecl& function) {
  const auto* type = function.getType()->getAs<clang::FunctionProtoType>();
  if (type == nullptr) return false;
  return clang::isUnresolvedExceptionSpec(type->getExceptionSpecType()) ? isa<clang::CXXDestructorDecl>(function)
                                                                        : type->isNothrow();
}

/// Whether it declares an object that passes the test, and whose destructor has a lock to release or memory to free.
bool declaresLocal(const clang::Stmt* statement, llvm::function_ref<bool(clang::QualType)> test) {
  const auto* declarations = llvm::dyn_cast_if_present<clang::DeclStmt>(statement);
  return declarations != nullptr && llvm::any_of(declarations->decls(), [&](const clang::Decl* each) {
           const auto* variable = dyn_cast<clang::VarDecl>(each);
           return variable != nullptr && variable->hasLocalStorage() && !variable->getType()->isDependentType() &&
                  variable->getType().isDestructedType() == clang::QualType::DK_cxx_destructor &&
                  test(variable->getType());
         });
}

/// Whether a later constant expression may run it, and so could not get past a mark.
bool isConstexpr(const clang::NamedDecl& owner) {
  const auto* function = dyn_cast<clang::FunctionDecl>(&owner);
  return function != nullptr && function->isConstexpr();
}

/// The condition, the file, the line and the function.
constexpr std::size_t kAssertionArguments = 4;

/// Empty unless the function is what a C library's `assert` calls.
llvm::StringRef failureInPlaceOf(const clang::FunctionDecl& function) {
  if (function.getIdentifier() == nullptr || !function.isExternC() || !function.isNoReturn()) return "";
  return llvm::StringSwitch<llvm::StringRef>(function.getName())
      .Cases({"__assert_fail", "_assert"}, kFailAssertion)
      .Case("_wassert", kFailWideAssertion)
      .Default("");
}

class Guards final : public clang::ASTConsumer {
 public:
  void Initialize(clang::ASTContext& context) override {
    context_ = &context;
    syntax_.emplace(context);
    mangler_.reset(context.createMangleContext());
  }

  /// Clang also brings each instance of a function template here.
  bool HandleTopLevelDecl(clang::DeclGroupRef group) override {
    for (clang::Decl* declaration : group) {
      if (!isStandard(*declaration)) visitDeclaration(*declaration);
    }
    return true;
  }

  /// What comes from the precompiled header has its guards already.
  void HandleInterestingDecl(clang::DeclGroupRef /*group*/) override {}

  void HandleTranslationUnit(clang::ASTContext& context) override { addFateNotes(context, definitions_); }

 private:
  /// Where a statement is.
  struct Site {
    const clang::NamedDecl& owner;
    bool hasLocals = false;  ///< Some have destructors to run.
    bool mayBeConstant = isConstexpr(owner);
  };

  void visitDeclaration(clang::Decl& declaration) {
    if (declaration.isInvalidDecl() || declaration.isTemplated()) return;
    if (auto* function = dyn_cast<clang::FunctionDecl>(&declaration)) {
      if (function->doesThisDeclarationHaveABody() && visited_.insert(function).second) visitFunction(*function);
    } else if (const auto* field = dyn_cast<clang::FieldDecl>(&declaration)) {
      if (visited_.insert(field).second) visit(field->getInClassInitializer(), {*field});
    } else if (const auto* friendship = dyn_cast<clang::FriendDecl>(&declaration)) {
      if (friendship->getFriendDecl() != nullptr) visitDeclaration(*friendship->getFriendDecl());
    } else if (isa<clang::NamespaceDecl, clang::LinkageSpecDecl, clang::RecordDecl>(declaration) &&
               !isStandard(declaration)) {
      for (clang::Decl* member : llvm::cast<clang::DeclContext>(declaration).decls()) visitDeclaration(*member);
    }
  }

  void visitFunction(clang::FunctionDecl& function) {
    definitions_.push_back(&function);
    const llvm::SaveAndRestore<bool> outer(hasMetLocals_, false);
    if (const auto* constructor = dyn_cast<clang::CXXConstructorDecl>(&function)) {
      for (const clang::CXXCtorInitializer* each : constructor->inits()) visit(each->getInit(), {function});
    }
    visit(function.getBody(), {function});
    // In a `noexcept` function, Clang runs destructors only on the way to a `catch`.
    auto* body = llvm::dyn_cast_if_present<clang::CompoundStmt>(function.getBody());
    if (body != nullptr && hasMetLocals_ && isNoexcept(function) && !function.isConstexpr()) {
      function.setBody(syntax_->unwinding(*body, function));
    }
  }

  void visit(clang::Stmt* statement, Site site) {
    if (statement == nullptr || isa<clang::ConstantExpr>(statement)) return;
    if (const auto* expression = dyn_cast<Expr>(statement); expression && expression->isInstantiationDependent())
      return;
    if (const auto* lambda = dyn_cast<clang::LambdaExpr>(statement); lambda && lambda->isGenericLambda()) return;
    if (auto* declarations = dyn_cast<clang::DeclStmt>(statement)) {
      for (clang::Decl* local : declarations->decls()) visitDeclaration(*local);
    }
    if (const auto* lambda = dyn_cast<clang::LambdaExpr>(statement))
      site.mayBeConstant = lambda->getCallOperator()->isConstexpr();
    site.hasLocals &=
        !isa<clang::LambdaExpr, clang::CoroutineSuspendExpr, clang::PseudoObjectExpr, clang::AttributedStmt,
             clang::BinaryConditionalOperator, clang::CXXRewrittenBinaryOperator, clang::CoreturnStmt>(statement);
    const clang::Stmt* loopBody = bodyOfLoop(*statement);
    for (clang::Stmt*& child : statement->children()) {
      // Each turn checks these first. The optimiser then moves that out of the loop, and can still vectorise it.
      const std::vector<Expr*> followed = child == loopBody ? pointersFollowedBy(child) : std::vector<Expr*>();
      visit(child, site);
      for (Expr* pointer : llvm::reverse(followed)) child = syntax_->before(notNull(*pointer, site), *child);
      auto* call = llvm::dyn_cast_if_present<clang::CallExpr>(child);
      if (call != nullptr && !call->isInstantiationDependent()) {
        if (!isAddressOf(*statement)) guardSmartPointer(*call, site);
        if (site.hasLocals && !site.mayBeConstant) child = withMark(*call);
      }
      if (declaresLocal(child, [](clang::QualType) { return true; })) site.hasLocals = hasMetLocals_ = true;
      site.mayBeConstant &=
          !declaresLocal(child, [&](clang::QualType type) { return !type->isLiteralType(*context_); });
    }

    if (auto* binary = dyn_cast<clang::BinaryOperator>(statement)) {
      guardDivision(*binary, site);
      if (binary->isAssignmentOp()) guardAccess(*binary->getLHS(), site);
    } else if (auto* unary = dyn_cast<clang::UnaryOperator>(statement)) {
      if (unary->isIncrementDecrementOp()) guardAccess(*unary->getSubExpr(), site);
    } else if (auto* cast = dyn_cast<clang::ImplicitCastExpr>(statement)) {
      if (cast->getCastKind() == clang::CK_LValueToRValue) guardAccess(*cast->getSubExpr(), site);
    } else if (auto* call = dyn_cast<clang::CallExpr>(statement)) {
      guardCall(*call, site);
    } else if (auto* construction = dyn_cast<clang::CXXConstructExpr>(statement)) {
      if (construction->getConstructor()->isCopyOrMoveConstructor()) guardAccess(*construction->getArg(0), site);
      guardArguments(*construction->getConstructor(), {construction->getArgs(), construction->getNumArgs()}, site);
    }
  }

  void guardDivision(clang::BinaryOperator& division, const Site& site) {
    if (!llvm::is_contained({clang::BO_Div, clang::BO_Rem, clang::BO_DivAssign, clang::BO_RemAssign},
                            division.getOpcode())) {
      return;
    }
    Expr& divisor = *division.getRHS();
    if (!divisor.getType()->isIntegerType() || !division.getType()->isIntegerType() || !divisor.isPRValue()) return;
    if (Expr::EvalResult known; divisor.EvaluateAsInt(known, *context_) && known.Val.getInt() != 0) return;
    Expr* failure =
        syntax_->call(kFailDivision, {syntax_->text(site.owner.getQualifiedNameAsString()), syntax_->zero()});
    division.setRHS(syntax_->unlessZero(divisor, failure));
  }

  /// For an object that is read, written or called, and not one whose address is only worked out.
  void guardAccess(Expr& object, const Site& site) {
    Expr* place = object.IgnoreParenImpCasts();
    if (auto* member = dyn_cast<clang::MemberExpr>(place)) {
      const auto* method = dyn_cast<clang::CXXMethodDecl>(member->getMemberDecl());
      if (!isa<clang::FieldDecl>(member->getMemberDecl()) && (method == nullptr || method->isStatic())) return;
      if (member->isArrow()) {
        member->setBase(notNull(*member->getBase(), site));
      } else {
        guardAccess(*member->getBase(), site);
      }
    } else if (auto* element = dyn_cast<clang::ArraySubscriptExpr>(place)) {
      if (element->getLHS()->IgnoreParenImpCasts()->getType()->isArrayType()) guardAccess(*element->getLHS(), site);
      element->setLHS(notNull(*element->getLHS(), site));
    } else if (auto* unary = dyn_cast<clang::UnaryOperator>(place); unary && unary->getOpcode() == clang::UO_Deref) {
      unary->setSubExpr(notNull(*unary->getSubExpr(), site));
    }
  }

  void replaceAssertion(clang::CallExpr& call, llvm::StringRef failure, const Site& site) {
    std::vector<Expr*> arguments(call.arg_begin(), call.arg_end());
    if (arguments.size() == kAssertionArguments) {
      call.setCallee(syntax_->callee(failure, context_->VoidTy, arguments));
      return;
    }
    // Windows' own is not told the function. A call cannot grow, so another comes before it.
    arguments.push_back(
        syntax_->text(clang::PredefinedExpr::ComputeName(clang::PredefinedIdentKind::PrettyFunction, &site.owner)));
    call.setCallee(syntax_->after(syntax_->call(failure, arguments), *call.getCallee()));
  }

  void guardCall(clang::CallExpr& call, const Site& site) {
    const clang::FunctionDecl* callee = call.getDirectCallee();
    if (callee == nullptr) return;
    llvm::MutableArrayRef<Expr*> arguments(call.getArgs(), call.getNumArgs());
    if (const llvm::StringRef failure = failureInPlaceOf(*callee); !failure.empty()) {
      replaceAssertion(call, failure, site);
      return;
    }
    if (isa<clang::CXXMemberCallExpr>(call)) guardAccess(*call.getCallee(), site);
    if (isa<clang::CXXOperatorCallExpr>(call) && isa<clang::CXXMethodDecl>(callee)) {
      guardAccess(*arguments.front(), site);
      arguments = arguments.drop_front();
    }
    guardArguments(*callee, arguments, site);
  }

  /// `*pointer` returns a reference, which the optimiser takes never to be null. So its own first word is read.
  void guardSmartPointer(clang::CallExpr& call, const Site& site) {
    clang::DeclRefExpr* name = site.mayBeConstant ? nullptr : smartPointerFollowedBy(call);
    if (name == nullptr) return;
    Expr* check = syntax_->unlessZero(*syntax_->firstWordOf(*name), failureFor(*name->getDecl(), site));
    call.setArg(0, syntax_->after(check, *call.getArg(0)));
  }

  void guardArguments(const clang::FunctionDecl& callee, llvm::MutableArrayRef<Expr*> arguments, const Site& site) {
    for (unsigned i = 0; i < arguments.size(); ++i) {
      if (pointerParameterIn(*arguments[i]) != nullptr && readsThrough(callee, i)) {
        arguments[i] = notNull(*arguments[i], site);
      }
    }
  }

  Expr* notNull(Expr& pointer, const Site& site) {
    const clang::ParmVarDecl* parameter = pointerParameterIn(pointer);
    return parameter == nullptr ? &pointer : syntax_->unlessZero(pointer, failureFor(*parameter, site));
  }

  Expr* failureFor(const clang::NamedDecl& parameter, const Site& site) {
    Expr* function = syntax_->text(site.owner.getQualifiedNameAsString());
    return syntax_->call(kFailNull, {syntax_->text(parameter.getName()), function});
  }

  /// Clang gives a call of a `noexcept` function no way to unwind. So a mark goes before it, which lends it its own.
  clang::Stmt* withMark(clang::CallExpr& call) {
    const clang::FunctionDecl* callee = call.getDirectCallee();
    const auto* method = llvm::dyn_cast_if_present<clang::CXXMethodDecl>(callee);
    if (callee == nullptr || !isNoexcept(*callee) || isStandard(*callee) || !mangler_->shouldMangleDeclName(callee) ||
        callee->getBuiltinID() != 0 || isa<clang::CXXDestructorDecl>(callee) || callee->isTrivial() ||
        (method != nullptr && method->isVirtual()) || call.isEvaluatable(*context_)) {
      return &call;
    }
    std::string symbol;
    llvm::raw_string_ostream out(symbol);
    mangler_->mangleName(callee, out);
    return syntax_->after(syntax_->call(kMark, {syntax_->text(symbol)}), call);
  }

  clang::ASTContext* context_ = nullptr;
  std::optional<Syntax> syntax_;
  std::vector<clang::FunctionDecl*> definitions_;
  std::unique_ptr<clang::MangleContext> mangler_;
  /// Clang shows some functions more than once.
  llvm::DenseSet<const clang::Decl*> visited_;
  bool hasMetLocals_ = false;
};

}  // namespace

std::unique_ptr<clang::ASTConsumer> withGuards(std::unique_ptr<clang::ASTConsumer> consumer) {
  if (consumer == nullptr) return nullptr;
  std::vector<std::unique_ptr<clang::ASTConsumer>> consumers;
  consumers.push_back(std::make_unique<Guards>());
  consumers.push_back(std::move(consumer));
  return std::make_unique<clang::MultiplexConsumer>(std::move(consumers));
}

}  // namespace sunda::driver
