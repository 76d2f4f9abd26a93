#include "read/stores.hpp"

#include <clang/AST/ExprCXX.h>

#include "read/speller.hpp"
#include "read/traits.hpp"

// Finds where a function stores an address that it is given, which tells Java who must keep the object alive.
//
//   void Log::setSink(Sink* sink) { sink_ = sink; }           // Replacing: the previous sink can go
//   void Log::addSink(Sink* sink) { sinks_.push_back(sink); }  // Adding: all of them stay
//   void attach(Log* log, Sink* sink) { log->sink_ = sink; }   // Replacing, and the holder is `log`
//
// Finding nothing proves nothing. escapes.cpp is what proves that an address is not stored.
namespace sunda::read {
namespace {

using llvm::dyn_cast;
using llvm::isa;
using Storage = api::Parameter::Storage;

class StoreFinder {
 public:
  StoreFinder(const clang::ParmVarDecl& declaration, api::Parameter& parameter)
      : declaration_(declaration), parameter_(parameter) {}

  void visit(const clang::Stmt& statement, bool isUnconditional) {
    if (const auto* assignment = dyn_cast<clang::BinaryOperator>(&statement)) {
      if (assignment->getOpcode() == clang::BO_Assign && isAddress(*assignment->getRHS())) {
        storeIn(*assignment->getLHS(), isUnconditional);
      }
    } else if (const auto* copy = dyn_cast<clang::CXXOperatorCallExpr>(&statement)) {
      if (copy->getOperator() == clang::OO_Equal && isSpanLike(copy->getArg(0)->getType()) &&
          isSpan(*copy->getArg(1))) {
        storeIn(*copy->getArg(0), isUnconditional);
      }
    } else if (const auto* call = dyn_cast<clang::CXXMemberCallExpr>(&statement)) {
      const clang::CXXMethodDecl* method = call->getMethodDecl();
      const auto isIt = [&](const clang::Expr* argument) { return isAddress(*argument); };
      if (method != nullptr && isInsertion(*method) && llvm::any_of(call->arguments(), isIt)) {
        storeIn(*call->getImplicitObjectArgument(), /*replaces=*/false);
      }
    }
    const bool isBlock = isa<clang::CompoundStmt, clang::FullExpr>(statement);
    for (const clang::Stmt* child : statement.children()) {
      if (child != nullptr) visit(*child, isUnconditional && isBlock);
      // A branch may return early, so the statements after it may not run.
      if (child != nullptr && isa<clang::IfStmt, clang::SwitchStmt>(child)) isUnconditional = false;
    }
  }

 private:
  /// Whether it adds to a standard container. A string is left out, as it copies the characters and keeps no address.
  static bool isInsertion(const clang::CXXMethodDecl& method) {
    if (!isStandard(method) || method.getIdentifier() == nullptr || method.getParent()->getName() == "basic_string")
      return false;
    const llvm::StringRef name = method.getName();
    return name.starts_with("push") || name.starts_with("emplace") || name == "insert";
  }

  [[nodiscard]] bool isSpan(const clang::Expr& expression) const {
    const auto* reference = dyn_cast<clang::DeclRefExpr>(expression.IgnoreParenCasts());
    return reference != nullptr && reference->getDecl() == &declaration_ && isSpanLike(declaration_.getType());
  }

  [[nodiscard]] bool isAddress(const clang::Expr& expression) const {
    const clang::Expr* operand = expression.IgnoreParenCasts();
    const bool isReference = declaration_.getType()->isReferenceType();
    if (isReference) {
      const auto* address = dyn_cast<clang::UnaryOperator>(operand);
      if (address == nullptr || address->getOpcode() != clang::UO_AddrOf) return false;
      operand = address->getSubExpr()->IgnoreParenCasts();
    }
    const auto* reference = dyn_cast<clang::DeclRefExpr>(operand);
    return reference != nullptr && reference->getDecl() == &declaration_ && expression.getType()->isPointerType();
  }

  /// Follows members and subscripts to what holds the place: `this`, a global, or another parameter.
  void storeIn(const clang::Expr& place, bool replaces) {
    const clang::Expr* holder = place.IgnoreParenCasts();
    int members = 0;
    while (true) {
      if (const auto* member = dyn_cast<clang::MemberExpr>(holder)) {
        holder = member->getBase()->IgnoreParenCasts();
        ++members;
      } else if (const auto* element = dyn_cast<clang::ArraySubscriptExpr>(holder)) {
        holder = element->getBase()->IgnoreParenCasts();
        replaces = false;
      } else if (const auto* call = dyn_cast<clang::CXXOperatorCallExpr>(holder)) {
        holder = call->getArg(0)->IgnoreParenCasts();
        replaces = false;
      } else {
        break;
      }
    }
    const auto* reference = dyn_cast<clang::DeclRefExpr>(holder);
    const auto* variable = reference != nullptr ? dyn_cast<clang::VarDecl>(reference->getDecl()) : nullptr;
    const auto* other = llvm::dyn_cast_if_present<clang::ParmVarDecl>(variable);
    if (other != nullptr && members > 0 && !other->getType()->isRecordType() && other != &declaration_) {
      parameter_.holder = other->getFunctionScopeIndex();
    } else if (variable != nullptr && variable->hasGlobalStorage()) {
      parameter_.isHeldGlobally = true;
    } else if (!isa<clang::CXXThisExpr>(holder)) {
      return;
    }
    // Through a pointer member, the place may be another one each time.
    const bool isOnePlace = replaces && members <= 1 && parameter_.storage == Storage::Unseen;
    parameter_.storage = isOnePlace ? Storage::Replacing : Storage::Adding;
  }

  const clang::ParmVarDecl& declaration_;
  api::Parameter& parameter_;
};

}  // namespace

void readStores(const clang::FunctionDecl& function, unsigned index, api::Parameter& parameter) {
  const clang::FunctionDecl* pattern = function.getTemplateInstantiationPattern();
  const clang::FunctionDecl* definition = (pattern != nullptr ? pattern : &function)->getDefinition();
  if (definition == nullptr || definition->getBody() == nullptr ||
      definition->getNumParams() != function.getNumParams())
    return;
  StoreFinder(*definition->getParamDecl(index), parameter).visit(*definition->getBody(), /*isUnconditional=*/true);
}

}  // namespace sunda::read
