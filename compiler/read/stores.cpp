#include "read/stores.hpp"

#include <clang/AST/Attr.h>
#include <clang/AST/ExprCXX.h>

#include "api/holders.hpp"
#include "read/bodies.hpp"
#include "read/destructors.hpp"
#include "read/escapes.hpp"
#include "read/result_stores.hpp"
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
  StoreFinder(const clang::FunctionDecl& definition, unsigned index, api::Parameter& parameter)
      : definition_(definition), declaration_(*definition.getParamDecl(index)), parameter_(parameter) {
    if (const auto* constructor = dyn_cast<clang::CXXConstructorDecl>(&definition)) {
      for (const clang::CXXCtorInitializer* initializer : constructor->inits()) visit(*initializer);
    }
    visit(*definition.getBody(), /*isUnconditional=*/true);
  }

  [[nodiscard]] bool isOnlyStored() const {
    return !stores_.empty() && isInOwnMembers_ && isTransientBesides(definition_, declaration_, stores_);
  }

  [[nodiscard]] Mentions deletedLater() const {
    Mentions found;
    for (const auto& [field, value] : fields_) {
      if (isDeletedByItsClass(*field)) found.insert_range(nodesOf(*value));
    }
    return found;
  }

 private:
  /// The runtime sees what a new object points at, so this only matters to who frees it.
  void visit(const clang::CXXCtorInitializer& initializer) {
    const clang::Expr* value = initializer.getInit();
    if (const auto* list = dyn_cast<clang::InitListExpr>(value); list != nullptr && list->getNumInits() == 1)
      value = list->getInit(0);
    if (initializer.getMember() != nullptr && initializer.getMember()->getType()->isPointerType() &&
        isAddress(*value)) {
      fields_.emplace_back(initializer.getMember(), value);
      noteStore(*value);
    }
  }

  void visit(const clang::Stmt& statement, bool isUnconditional) {
    if (const auto* assignment = dyn_cast<clang::BinaryOperator>(&statement)) {
      if (assignment->getOpcode() == clang::BO_Assign && isAddress(*assignment->getRHS())) {
        storeIn(*assignment->getLHS(), *assignment->getRHS(),
                isUnconditional ? Storage::Replacing : Storage::MayReplace);
      } else if (assignment->getOpcode() == clang::BO_Assign) {
        noteCopy(*assignment->getLHS(), *assignment->getRHS());
      }
    } else if (const auto* copy = dyn_cast<clang::CXXOperatorCallExpr>(&statement)) {
      if (copy->getOperator() == clang::OO_Equal && isSpanLike(copy->getArg(0)->getType()) &&
          isSpan(*copy->getArg(1))) {
        storeIn(*copy->getArg(0), *copy->getArg(1), isUnconditional ? Storage::Replacing : Storage::MayReplace);
      } else if (copy->getOperator() == clang::OO_Equal) {
        noteCopy(*copy->getArg(0), *copy->getArg(1));
      }
    } else if (const auto* call = dyn_cast<clang::CXXMemberCallExpr>(&statement);
               call != nullptr && call->getMethodDecl() != nullptr && isInsertion(*call->getMethodDecl())) {
      for (const clang::Expr* argument : call->arguments()) {
        if (isAddress(*argument)) storeIn(*call->getImplicitObjectArgument(), *argument, Storage::Adding);
        noteCopy(*call->getImplicitObjectArgument(), *argument);
      }
    }
    const bool isBlock = isa<clang::CompoundStmt, clang::FullExpr>(statement);
    for (const clang::Stmt* child : statement.children()) {
      if (child != nullptr) visit(*child, isUnconditional && isBlock);
      // A branch may return early, so the statements after it may not run.
      if (child != nullptr && isa<clang::IfStmt, clang::SwitchStmt>(child)) isUnconditional = false;
    }
  }

  void noteCopy(const clang::Expr& place, const clang::Expr& value) {
    const auto isGlobal = [](const clang::Stmt* node) {
      const auto* reference = dyn_cast<clang::DeclRefExpr>(node);
      const auto* variable = reference != nullptr ? dyn_cast<clang::VarDecl>(reference->getDecl()) : nullptr;
      return variable != nullptr && variable->hasGlobalStorage();
    };
    parameter_.isCopiedToGlobal |= mentions(value, &declaration_) && llvm::any_of(nodesOf(place), isGlobal);
  }

  void noteStore(const clang::Expr& value) {
    for (const clang::Stmt* node : nodesOf(value)) stores_.insert(node);
  }

  /// `node->next = head_; head_ = node;` overwrites nothing that is not still needed.
  [[nodiscard]] bool isPassedOn(const clang::FieldDecl& field) const {
    const clang::QualType type = field.getType();
    if (!type->isPointerType() || !type->getPointeeType()->isRecordType()) return false;
    return llvm::any_of(nodesOf(definition_), [&](const clang::Stmt* node) {
      const auto isField = [&](const clang::Expr* value) {
        const auto* member = dyn_cast<clang::MemberExpr>(value->IgnoreParenCasts());
        return member != nullptr && member->getMemberDecl() == &field;
      };
      if (const auto* assignment = dyn_cast<clang::BinaryOperator>(node))
        return assignment->isAssignmentOp() && isField(assignment->getRHS());
      const auto* call = dyn_cast<clang::CallExpr>(node);
      return call != nullptr && llvm::any_of(call->arguments(), isField);
    });
  }

  /// Whether it adds to a standard container. A string is left out, as it copies the characters and keeps no address.
  static bool isInsertion(const clang::CXXMethodDecl& method) {
    if (!isStandard(method) || method.getIdentifier() == nullptr || method.getParent()->getName() == "basic_string")
      return false;
    const llvm::StringRef name = method.getName();
    return name.starts_with("push") || name.contains("emplace") || name == "insert";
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
    return mentionOf(&declaration_, operand) != nullptr && expression.getType()->isPointerType();
  }

  /// Follows members and subscripts to what holds the place: `this`, a global, or another parameter.
  void storeIn(const clang::Expr& place, const clang::Expr& value, Storage storage) {
    const clang::Expr* holder = place.IgnoreParenCasts();
    std::vector<const clang::FieldDecl*> fields;
    int indirections = 0;
    while (true) {
      if (const auto* member = dyn_cast<clang::MemberExpr>(holder)) {
        holder = member->getBase()->IgnoreParenCasts();
        fields.push_back(dyn_cast<clang::FieldDecl>(member->getMemberDecl()));
        indirections += member->isArrow() && !isa<clang::CXXThisExpr, clang::DeclRefExpr>(holder) ? 1 : 0;
      } else if (const auto* element = dyn_cast<clang::ArraySubscriptExpr>(holder)) {
        holder = element->getBase()->IgnoreParenCasts();
        indirections += holder->getType()->isArrayType() ? 0 : 1;
        storage = Storage::Adding;
      } else if (const auto* call = dyn_cast<clang::CXXOperatorCallExpr>(holder)) {
        holder = call->getArg(0)->IgnoreParenCasts();
        indirections += call->getOperator() == clang::OO_Subscript ? 0 : 1;
        storage = Storage::Adding;
      } else {
        break;
      }
    }
    if (!noteHolder(*holder, !fields.empty())) return;
    noteStore(value);
    const clang::FieldDecl* field = fields.empty() ? nullptr : fields.front();
    if (field != nullptr) fields_.emplace_back(field, &value);
    isInOwnMembers_ &= indirections == 0 && !parameter_.isHeldGlobally;
    // Through a pointer member, the place may be another one each time.
    const bool isOnePlace =
        fields.size() <= 1 && parameter_.storage == Storage::Unseen && (field == nullptr || !isPassedOn(*field));
    parameter_.storage = isOnePlace ? storage : Storage::Adding;
  }

  /// Returns false for a place that does not outlast the call.
  bool noteHolder(const clang::Expr& holder, bool isInMember) {
    const auto* reference = dyn_cast<clang::DeclRefExpr>(&holder);
    const auto* variable = reference != nullptr ? dyn_cast<clang::VarDecl>(reference->getDecl()) : nullptr;
    const auto* other = llvm::dyn_cast_if_present<clang::ParmVarDecl>(variable);
    if (other != nullptr && isInMember && !other->getType()->isRecordType() && other != &declaration_) {
      parameter_.holder = other->getFunctionScopeIndex();
      return true;
    }
    const bool isGlobal = variable != nullptr && variable->hasGlobalStorage();
    parameter_.isHeldGlobally |= isGlobal;
    return isGlobal || isa<clang::CXXThisExpr>(holder);
  }

  const clang::FunctionDecl& definition_;
  const clang::ParmVarDecl& declaration_;
  api::Parameter& parameter_;
  Mentions stores_;
  std::vector<std::pair<const clang::FieldDecl*, const clang::Expr*>> fields_;
  bool isInOwnMembers_ = true;
};

void readAttributes(const clang::FunctionDecl& function, unsigned index, api::Parameter& parameter) {
  using Capture = clang::LifetimeCaptureByAttr;
  const clang::ParmVarDecl& declaration = *function.getMostRecentDecl()->getParamDecl(index);
  if (declaration.hasAttr<clang::NoEscapeAttr>()) parameter.isProvenTransient = parameter.isDeclared = true;
  const auto* capture = declaration.getAttr<Capture>();
  if (capture == nullptr || capture->params_size() == 0) return;
  // A method's parameters are counted after `this`.
  const int first =
      isa<clang::CXXMethodDecl>(function) && !llvm::cast<clang::CXXMethodDecl>(function).isStatic() ? 1 : 0;
  const int holder = *capture->params_begin();
  if (holder >= first) parameter.holder = holder - first;
  parameter.isHeldGlobally = holder < 0;
  parameter.storage = Storage::Adding;
  parameter.isDeclared = true;
}

}  // namespace

void readStores(const clang::FunctionDecl& function, unsigned index, api::Parameter& parameter) {
  if (const clang::FunctionDecl* definition = definitionOf(function)) {
    const auto* method = dyn_cast<clang::CXXMethodDecl>(&function);
    parameter.isOnlyStored =
        StoreFinder(*definition, index, parameter).isOnlyStored() && (method == nullptr || !method->isVirtual());
  }
  if (parameter.storage == Storage::Unseen) readAttributes(function, index, parameter);
  if (parameter.storage == Storage::Unseen && !parameter.isProvenTransient && isStoredInResult(function, index)) {
    parameter.storage = Storage::Adding;
    parameter.holder = api::kResultAsHolder;
  }
}

Mentions storesThatAreDeleted(const clang::FunctionDecl& definition, unsigned index) {
  api::Parameter unused;
  return StoreFinder(definition, index, unused).deletedLater();
}

}  // namespace sunda::read
