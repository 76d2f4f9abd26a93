#include "driver/judge/worker/pointer_uses.hpp"

#include <clang/AST/ASTContext.h>
#include <clang/AST/ExprCXX.h>
#include <clang/AST/StmtCXX.h>
#include <llvm/ADT/MapVector.h>

namespace sunda::driver {
namespace {

using clang::Expr;
using clang::Stmt;
using llvm::dyn_cast;
using llvm::dyn_cast_if_present;
using llvm::isa;

clang::DeclRefExpr* parameterIn(Expr& expression) {
  auto* name = dyn_cast<clang::DeclRefExpr>(expression.IgnoreParenImpCasts());
  return name != nullptr && isa<clang::ParmVarDecl>(name->getDecl()) ? name : nullptr;
}

bool isStep(const Stmt& statement) {
  const auto* unary = dyn_cast<clang::UnaryOperator>(&statement);
  return unary != nullptr && unary->isIncrementDecrementOp();
}

/// Walks a loop's body in the order that it runs, as far as every turn gets.
class Walk {
 public:
  void visit(Stmt* statement, bool isCertain) {
    if (statement == nullptr) return;
    isCertain &= isa<clang::CompoundStmt, clang::DeclStmt, Expr>(statement) &&
                 !isa<clang::AbstractConditionalOperator, clang::LambdaExpr, clang::UnaryExprOrTypeTraitExpr,
                      clang::CXXNoexceptExpr, clang::CXXTypeidExpr, clang::StmtExpr, clang::ChooseExpr,
                      clang::GenericSelectionExpr>(statement);
    const auto* binary = dyn_cast<clang::BinaryOperator>(statement);
    const auto* cast = dyn_cast<clang::ImplicitCastExpr>(statement);
    const bool isRead = cast != nullptr && cast->getCastKind() == clang::CK_LValueToRValue;
    for (Stmt* child : statement->children()) {
      visit(child, isCertain && (binary == nullptr || !binary->isLogicalOp()));
      const auto* name = dyn_cast_if_present<clang::DeclRefExpr>(child);
      if (name != nullptr && !isRead && !isStep(*statement)) assigned_.insert(name->getDecl());
    }
    // A function that is called may throw, and so be what keeps null from the rest.
    mayHaveLeft_ |= isa<clang::ReturnStmt, clang::BreakStmt, clang::ContinueStmt, clang::GotoStmt, clang::CoreturnStmt,
                        clang::IndirectGotoStmt, clang::CXXThrowExpr, clang::LabelStmt, clang::SwitchCase>(statement) ||
                    mayThrow(*statement);
    if (!isCertain || mayHaveLeft_) return;
    if (isRead) noteAccess(*llvm::cast<clang::ImplicitCastExpr>(statement)->getSubExpr());
    if (binary != nullptr && binary->isAssignmentOp()) noteAccess(*binary->getLHS());
  }

  [[nodiscard]] std::vector<Expr*> followed() const {
    std::vector<Expr*> pointers;
    for (const auto& [parameter, name] : followed_) {
      if (assigned_.contains(parameter)) continue;
      pointers.push_back(clang::ImplicitCastExpr::Create(parameter->getASTContext(),
                                                         name->getType().getUnqualifiedType(), clang::CK_LValueToRValue,
                                                         name, nullptr, clang::VK_PRValue, {}));
    }
    return pointers;
  }

 private:
  static bool mayThrow(const Stmt& statement) {
    const auto* call = dyn_cast<clang::CallExpr>(&statement);
    const clang::FunctionDecl* callee = call == nullptr ? nullptr : call->getDirectCallee();
    return call != nullptr &&
           (callee == nullptr || callee->isNoReturn() || (callee->getBuiltinID() == 0 && !callee->isInStdNamespace()));
  }

  void noteAccess(Expr& object) {
    Expr* pointer = nullptr;
    if (auto* element = dyn_cast<clang::ArraySubscriptExpr>(object.IgnoreParens())) pointer = element->getLHS();
    auto* unary = dyn_cast<clang::UnaryOperator>(object.IgnoreParens());
    if (unary != nullptr && unary->getOpcode() == clang::UO_Deref) pointer = unary->getSubExpr()->IgnoreParens();
    if (pointer != nullptr && isStep(*pointer)) pointer = llvm::cast<clang::UnaryOperator>(pointer)->getSubExpr();
    clang::DeclRefExpr* name = pointer == nullptr ? nullptr : parameterIn(*pointer);
    if (name != nullptr && name->getDecl()->getType()->isPointerType()) followed_.insert({name->getDecl(), name});
  }

  llvm::MapVector<const clang::ValueDecl*, clang::DeclRefExpr*> followed_;
  llvm::DenseSet<const clang::ValueDecl*> assigned_;
  bool mayHaveLeft_ = false;
};

/// Whether the operator is only `return *member;`, and so has no answer for null.
bool onlyFollowsMember(const clang::FunctionDecl& function) {
  const clang::FunctionDecl* pattern = function.getTemplateInstantiationPattern();
  const auto* body = dyn_cast_if_present<clang::CompoundStmt>((pattern != nullptr ? pattern : &function)->getBody());
  const auto* only = body != nullptr && body->size() == 1 ? dyn_cast<clang::ReturnStmt>(body->body_front()) : nullptr;
  const Expr* value = only == nullptr ? nullptr : only->getRetValue();
  const auto* unary = value == nullptr ? nullptr : dyn_cast<clang::UnaryOperator>(value->IgnoreParenImpCasts());
  const auto* member = unary == nullptr || unary->getOpcode() != clang::UO_Deref
                           ? nullptr
                           : dyn_cast<clang::MemberExpr>(unary->getSubExpr()->IgnoreParenImpCasts());
  return member != nullptr && member->getType()->isPointerType() && isa<clang::FieldDecl>(member->getMemberDecl()) &&
         isa<clang::CXXThisExpr>(member->getBase()->IgnoreParenImpCasts());
}

}  // namespace

const Stmt* bodyOfLoop(const Stmt& statement) {
  if (const auto* loop = dyn_cast<clang::ForStmt>(&statement)) return loop->getBody();
  if (const auto* loop = dyn_cast<clang::CXXForRangeStmt>(&statement)) return loop->getBody();
  if (const auto* loop = dyn_cast<clang::WhileStmt>(&statement)) return loop->getBody();
  const auto* loop = dyn_cast<clang::DoStmt>(&statement);
  return loop == nullptr ? nullptr : loop->getBody();
}

std::vector<Expr*> pointersFollowedBy(Stmt* body) {
  Walk walk;
  walk.visit(body, /*isCertain=*/true);
  return walk.followed();
}

clang::DeclRefExpr* smartPointerFollowedBy(clang::CallExpr& call) {
  const auto* operation = dyn_cast<clang::CXXOperatorCallExpr>(&call);
  const auto* method = dyn_cast_if_present<clang::CXXMethodDecl>(call.getDirectCallee());
  if (operation == nullptr || method == nullptr) return nullptr;
  const bool isStar = operation->getOperator() == clang::OO_Star && call.getNumArgs() == 1;
  if (!isStar && operation->getOperator() != clang::OO_Subscript) return nullptr;
  clang::DeclRefExpr* name = parameterIn(*call.getArg(0));
  const clang::CXXRecordDecl* type = name == nullptr ? nullptr : name->getType()->getAsCXXRecordDecl();
  if (type == nullptr || type->isInvalidDecl() || !type->hasDefinition() || !call.getArg(0)->isLValue()) return nullptr;
  const clang::ASTContext& context = type->getASTContext();
  const bool isOneWord = context.getTypeSize(name->getType()) == context.getTypeSize(context.VoidPtrTy);
  if (type->isInStdNamespace())
    return type->getName() == "shared_ptr" || (type->getName() == "unique_ptr" && isOneWord) ? name : nullptr;
  return isStar && isOneWord && onlyFollowsMember(*method) ? name : nullptr;
}

}  // namespace sunda::driver
