#include "read/fate_notes.hpp"

#include <llvm/Support/Regex.h>

#include "read/bodies.hpp"
#include "read/fates.hpp"
#include "read/speller.hpp"
#include "read/stores.hpp"

// Says what each use of a pointer does to its object, in a function that may free or adopt that.
//
//   bool Bin::add(Part* part) {    // Entered
//     if (part->isBent()) return false;
//     parts_.emplace_back(part);   // Taken
//     return true;
//   }
//
// A call that has only entered leaves the object Java's. So any use that is not known to be harmless must have a note.
namespace sunda::read {
namespace {

using api::Fate;
using clang::Expr;
using clang::Stmt;
using llvm::dyn_cast;
using llvm::isa;
using Verdict = std::optional<Note>;

constexpr unsigned maxCallDepth = 3;

bool isNamed(const clang::FunctionDecl* function, const llvm::Regex& names) {
  return function != nullptr && function->getIdentifier() != nullptr && names.match(function->getName());
}

/// Whether it may lower a count of references, which then owns the object whether or not this call frees it.
bool countsReferences(const clang::FunctionDecl& function, unsigned depth) {
  static const llvm::Regex counting("fetch_sub|decrement|(un|de|dec|drop|sub)_?ref|ref_?count|^release$",
                                    llvm::Regex::IgnoreCase);
  if (isNamed(&function, counting)) return !isStandard(function) || function.getName() != "release";
  const clang::FunctionDecl* definition = isStandard(function) ? nullptr : definitionOf(function);
  if (definition == nullptr || depth >= maxCallDepth) return false;
  return llvm::any_of(nodesOf(*definition), [&](const Stmt* node) {
    const auto* unary = dyn_cast<clang::UnaryOperator>(node);
    const auto* binary = dyn_cast<clang::BinaryOperator>(node);
    const auto* overloaded = dyn_cast<clang::CXXOperatorCallExpr>(node);
    if ((unary != nullptr && unary->isDecrementOp()) ||
        (binary != nullptr && binary->getOpcode() == clang::BO_SubAssign) || isa<clang::AtomicExpr>(node) ||
        (overloaded != nullptr &&
         llvm::is_contained({clang::OO_MinusMinus, clang::OO_MinusEqual}, overloaded->getOperator()))) {
      return llvm::any_of(nodesOf(*node), llvm::IsaPred<clang::MemberExpr>);
    }
    const auto* call = dyn_cast<clang::CallExpr>(node);
    return call != nullptr && call->getDirectCallee() != nullptr &&
           countsReferences(*call->getDirectCallee(), depth + 1);
  });
}

/// Whether the thunks compile it, and only once the whole of their source has been read.
/// Java watches only objects, so what frees text or numbers stays as it is.
bool canHaveNotes(const clang::FunctionDecl& function, std::optional<unsigned> parameter) {
  if (parameter) {
    const clang::QualType type = function.getParamDecl(*parameter)->getType();
    if (!type->isVoidPointerType() && !(type->isPointerType() && type->getPointeeType()->isRecordType())) return false;
  }
  const clang::FunctionDecl* definition = definitionOf(function);
  return definition != nullptr && !definition->isConstexpr() &&
         (isa<clang::CompoundStmt>(definition->getBody()) ||
          (isa<clang::CXXTryStmt>(definition->getBody()) && !isa<clang::CXXConstructorDecl>(definition))) &&
         function.getTemplateSpecializationKind() != clang::TSK_ExplicitInstantiationDeclaration &&
         (definition->isInlined() || !function.isExternallyVisible() ||
          function.getTemplateSpecializationKind() == clang::TSK_ImplicitInstantiation);
}

bool mayBeOverridden(const clang::FunctionDecl& function) {
  const auto* method = dyn_cast<clang::CXXMethodDecl>(&function);
  return method != nullptr && method->isVirtual();
}

/// Whether the user has the same pointer as its operand.
bool passesOn(const Stmt& user, const Stmt& operand) {
  if (const auto* cast = dyn_cast<clang::CastExpr>(&user)) return cast->getType()->isPointerType();
  const auto* binary = dyn_cast<clang::BinaryOperator>(&user);
  return isa<clang::ParenExpr, clang::BinaryConditionalOperator, clang::FullExpr, clang::MaterializeTemporaryExpr>(
             user) ||
         (binary != nullptr && binary->isCommaOp() && binary->getRHS() == &operand);
}

/// For a standard function that takes over nothing by itself.
Verdict asStandardArgument(const clang::FunctionDecl& callee) {
  static const llvm::Regex searching("^(contains|count|erase|find|remove)$");
  static const llvm::Regex inserting("^(push|emplace|insert)");
  if (isNamed(&callee, searching)) return std::nullopt;
  switch (callee.getOverloadedOperator()) {
    case clang::OO_LessLess:
    case clang::OO_EqualEqual: return std::nullopt;
    case clang::OO_Call:
    case clang::OO_Subscript: return Note::Stored;
    default: break;
  }
  const auto* container = dyn_cast<clang::ClassTemplateSpecializationDecl>(callee.getDeclContext());
  const auto isPointer = [](const clang::TemplateArgument& each) {
    return each.getKind() == clang::TemplateArgument::Type && each.getAsType()->isPointerType();
  };
  return container != nullptr && isNamed(&callee, inserting) && llvm::any_of(essentialArguments(*container), isPointer)
             ? Note::Stored
             : Note::Lost;
}

class NoteFinder {
 public:
  NoteFinder(const clang::FunctionDecl& definition, std::optional<unsigned> parameter, unsigned depth)
      : definition_(definition),
        parameter_(parameter ? definition.getParamDecl(*parameter) : nullptr),
        deletedLater_(parameter ? storesThatAreDeleted(definition, *parameter) : Mentions()),
        freedAtZero_(parameter ? freedAtZero(definition, parameter_) : std::vector<const Expr*>()),
        depth_(depth) {}

  std::vector<FateNote> find() && {
    if (const auto* constructor = dyn_cast<clang::CXXConstructorDecl>(&definition_)) {
      for (const clang::CXXCtorInitializer* initializer : constructor->inits()) visit(*initializer->getInit());
    }
    visit(*definition_.getBody());
    std::vector<FateNote> releases;
    for (const Stmt* node : nodesOf(definition_)) {
      for (const clang::DeclRefExpr* guard : guardsDroppedIn(*node)) {
        if (handsBack(*guard, *node)) releases.push_back({guard, Note::Released});
      }
    }
    llvm::append_range(notes_, releases);
    return std::move(notes_);
  }

 private:
  /// Whether a `guard.release();` in this block leaves the object to the caller. After `list.push_back(guard.get())`
  /// or `guard->attach()` it does not, so all that may run with it must only read the object.
  [[nodiscard]] bool handsBack(const clang::DeclRefExpr& guard, const Stmt& block) const {
    if (!isGuard(guard.getDecl())) return false;
    std::vector<const Stmt*> nodes = nodesOf(definition_);
    const auto* compound = dyn_cast<clang::CompoundStmt>(&block);
    const Stmt* last = compound != nullptr ? compound->body_back() : nullptr;
    if (const auto* value = llvm::dyn_cast_if_present<Expr>(last)) last = value->IgnoreImplicit();
    if (llvm::isa_and_present<clang::ReturnStmt, clang::CXXThrowExpr>(last) &&
        llvm::none_of(nodes, llvm::IsaPred<clang::ForStmt, clang::WhileStmt, clang::DoStmt, clang::CXXForRangeStmt>)) {
      nodes.erase(llvm::find(nodes, &block) + std::ssize(nodesOf(block)), nodes.end());
    }
    const Expr* made = llvm::cast<clang::VarDecl>(guard.getDecl())->getInit()->IgnoreImplicit();
    Mentions harmless;
    harmless.insert(mentionOf(parameter_, takenBy(*made)));
    for (const Stmt* node : nodes) {
      harmless.insert_range(guardsDroppedIn(*node));
      harmless.insert(readThrough(*node));
    }
    return llvm::all_of(nodes, [&](const Stmt* node) {
      const auto* name = dyn_cast<clang::DeclRefExpr>(node);
      const bool isUse = (name != nullptr && name->getDecl() == guard.getDecl()) ||
                         llvm::any_of(notes_, [&](const FateNote& each) { return each.place == node; });
      return !isUse || harmless.contains(node);
    });
  }

  /// The smart pointer in `guard->field`, `guard->constMethod()` or `if (guard)`, or one that is moved, and so empty.
  static const Stmt* readThrough(const Stmt& statement) {
    if (const auto* call = dyn_cast<clang::CallExpr>(&statement); call != nullptr && call->isCallToStdMove())
      return call->getArg(0)->IgnoreParenImpCasts();
    const auto* member = dyn_cast<clang::MemberExpr>(&statement);
    if (member == nullptr) return nullptr;
    const Expr* base = member->getBase()->IgnoreParenImpCasts();
    if (isa<clang::CXXConversionDecl>(member->getMemberDecl())) return base;
    const auto* method = dyn_cast<clang::CXXMethodDecl>(member->getMemberDecl());
    const auto* access = dyn_cast<clang::CXXOperatorCallExpr>(base);
    const bool isRead = method != nullptr ? method->isConst() : !member->getType()->isRecordType();
    return access != nullptr && isRead ? access->getArg(0)->IgnoreParenImpCasts() : nullptr;
  }

  void visit(const Stmt& statement) {
    if (isa<clang::UnaryExprOrTypeTraitExpr>(statement)) return;
    if (const auto* lambda = dyn_cast<clang::LambdaExpr>(&statement)) return visitLambda(*lambda);
    if (isa<clang::DeclRefExpr, clang::CXXThisExpr>(statement)) {
      const Expr* mention = mentionOf(parameter_, llvm::cast<Expr>(&statement));
      if (const Verdict note = mention != nullptr ? verdictOn(*mention) : std::nullopt)
        notes_.push_back({mention, *note});
      return;
    }
    if (const clang::DeclRefExpr* guard = guardReturnedBy(statement); guard != nullptr && isGuard(guard->getDecl()))
      notes_.push_back({guard, Note::Released});
    if (isRefusable(statement)) notes_.push_back({llvm::cast<Expr>(&statement), Note::Released, /*isIfRefused=*/true});
    users_.push_back(&statement);
    for (const Stmt* child : statement.children()) {
      if (child != nullptr) visit(*child);
    }
    users_.pop_back();
  }

  /// Whether it gives the object to a map or set, which leaves it alone if the key is there. A plain `emplace` of a
  /// smart pointer may have made that by then.
  [[nodiscard]] bool isRefusable(const Stmt& statement) const {
    const auto* call = dyn_cast<clang::CXXMemberCallExpr>(&statement);
    const clang::CXXMethodDecl* method = call != nullptr ? call->getMethodDecl() : nullptr;
    const clang::CXXRecordDecl* result = method != nullptr ? call->getType()->getAsCXXRecordDecl() : nullptr;
    if (result == nullptr || !isStandard(*method) || result->getName() != "pair" ||
        method->getIdentifier() == nullptr ||
        !llvm::is_contained({"emplace", "insert", "try_emplace"}, method->getName())) {
      return false;
    }
    if (const Expr* taken = takenBy(*call))
      return method->getName() == "try_emplace" && mentionOf(parameter_, taken) != nullptr;
    return llvm::any_of(call->arguments(),
                        [&](const Expr* each) { return deletedLater_.contains(mentionOf(parameter_, each)); });
  }

  /// It may run at any time, so one that does more than read the object loses it as it is made.
  void visitLambda(const clang::LambdaExpr& lambda) {
    const std::size_t before = notes_.size();
    visit(*lambda.getBody());
    const bool isHarmless = notes_.size() == before;
    notes_.resize(before);
    for (const auto& [capture, value] : llvm::zip(lambda.captures(), lambda.capture_inits())) {
      if (value == nullptr) continue;
      const Expr* mention = mentionOf(parameter_, value);
      if (mention != nullptr && (!isHarmless || lambda.isInitCapture(&capture))) {
        notes_.push_back({mention, Note::Lost});
      } else if (mention == nullptr) {
        visit(*value);
      }
    }
  }

  /// Whether it is a local smart pointer that is made from the pointer.
  [[nodiscard]] bool isGuard(const clang::Decl* declaration) const {
    const auto* variable = dyn_cast<clang::VarDecl>(declaration);
    const Expr* value = variable != nullptr && variable->hasLocalStorage() ? variable->getInit() : nullptr;
    return value != nullptr && mentionOf(parameter_, takenBy(*value->IgnoreImplicit())) != nullptr;
  }

  /// A guard that is only read through, or released to be returned, frees the object unless it is released.
  [[nodiscard]] bool isOnlyGuardedBy(const Stmt& construction) const {
    const std::vector<const Stmt*> nodes = nodesOf(definition_);
    const auto isItsGuard = [&](const Stmt* node) {
      const auto* name = llvm::dyn_cast_if_present<clang::DeclRefExpr>(node);
      return name != nullptr && isGuard(name->getDecl()) &&
             llvm::cast<clang::VarDecl>(name->getDecl())->getInit()->IgnoreImplicit() == &construction;
    };
    const auto returned = llvm::count_if(nodes, [&](const Stmt* node) { return isItsGuard(guardReturnedBy(*node)); });
    const auto read = llvm::count_if(nodes, [&](const Stmt* node) {
      const auto* call = dyn_cast<clang::CXXOperatorCallExpr>(node);
      return call != nullptr && llvm::is_contained({clang::OO_Arrow, clang::OO_Star}, call->getOperator()) &&
             isItsGuard(call->getArg(0)->IgnoreParenImpCasts());
    });
    return returned > 0 && returned + read == llvm::count_if(nodes, isItsGuard);
  }

  [[nodiscard]] Verdict verdictOn(const Expr& mention) const {
    if (deletedLater_.contains(&mention)) return Note::Taken;
    if (llvm::is_contained(freedAtZero_, &mention)) return Note::Freed;
    const Stmt* value = &mention;
    auto user = users_.rbegin();
    for (; user != users_.rend() && passesOn(**user, *value); ++user) value = *user;
    // With no user, it is what a constructor gives a member.
    if (user == users_.rend()) return Note::Stored;
    const auto* unary = dyn_cast<clang::UnaryOperator>(*user);
    const bool isAccess = isa<clang::MemberExpr>(*user) || (unary != nullptr && unary->getOpcode() == clang::UO_Deref);
    return isAccess ? verdictOnAccess(user) : verdictOn(**user, *value);
  }

  /// `link(&p->node)`, `link(*p)` and `p->attachTo(this)` may all keep the object.
  [[nodiscard]] Verdict verdictOnAccess(std::vector<const Stmt*>::const_reverse_iterator user) const {
    bool isWhole = true;
    const Expr* object = nullptr;
    for (; user != users_.rend(); ++user) {
      const auto* member = dyn_cast<clang::MemberExpr>(*user);
      if (const auto* method = member != nullptr ? dyn_cast<clang::CXXMethodDecl>(member->getMemberDecl()) : nullptr)
        return isWhole ? asReceiver(*method) : std::nullopt;
      const auto* part = dyn_cast<Expr>(*user);
      const bool leadsOn = object == nullptr || isa<clang::MemberExpr, clang::ParenExpr, clang::CastExpr>(*user);
      if (!leadsOn) break;
      if (!part->isGLValue()) return std::nullopt;
      isWhole &= member == nullptr;
      object = part;
    }
    if (object == nullptr || !object->getType()->isRecordType() || object->getType().isConstQualified())
      return std::nullopt;
    const auto* unary = user != users_.rend() ? dyn_cast<clang::UnaryOperator>(*user) : nullptr;
    const bool isAddress = unary != nullptr && unary->getOpcode() == clang::UO_AddrOf;
    const bool isAliased = isAddress || user == users_.rend() || isa<clang::DeclStmt>(*user);
    if (isWhole) return isAliased ? Note::Lost : Note::Stored;
    return isAddress ? Verdict(Note::Stored) : std::nullopt;
  }

  [[nodiscard]] Verdict asReceiver(const clang::CXXMethodDecl& method) const {
    if (fateOf(method, std::nullopt) != Fate::Unknown) return inCalleeWithFate(method, std::nullopt);
    if (method.isConst() || method.isStatic() || isStandard(method)) return std::nullopt;
    if (const clang::FunctionDecl* definition = method.isVirtual() ? nullptr : definitionOf(method))
      return inVisibleCallee(*definition, std::nullopt);
    const auto couldKeepIt = [](const clang::ParmVarDecl* each) {
      const clang::QualType target = each->getType()->getPointeeType();
      return !target.isNull() && target->isRecordType() && !target.isConstQualified();
    };
    return llvm::any_of(method.parameters(), couldKeepIt) ? Verdict(Note::Stored) : std::nullopt;
  }

  [[nodiscard]] Verdict verdictOn(const Stmt& user, const Stmt& value) const {
    if (freedBy(user) == &value) return Note::Freed;
    if (takenBy(user) == &value) return isOnlyGuardedBy(user) ? Note::Freed : Note::Taken;
    if (const auto* construction = dyn_cast<clang::CXXConstructExpr>(&user)) {
      return asArgument(*construction->getConstructor(),
                        llvm::find(construction->arguments(), &value) - construction->arg_begin());
    }
    if (const auto* call = dyn_cast<clang::CallExpr>(&user)) {
      const clang::FunctionDecl* callee = call->getDirectCallee();
      if (callee == nullptr) return call->isInstantiationDependent() ? Note::Lost : Note::Stored;
      const bool isReceiverFirst = isa<clang::CXXOperatorCallExpr>(call) && isa<clang::CXXMethodDecl>(callee);
      return asArgument(*callee, llvm::find(call->arguments(), &value) - call->arg_begin() - (isReceiverFirst ? 1 : 0));
    }
    if (const auto* binary = dyn_cast<clang::BinaryOperator>(&user)) {
      if (!binary->isAssignmentOp() || binary->getLHS() == &value) return std::nullopt;
      return isa<clang::DeclRefExpr>(binary->getLHS()->IgnoreParenCasts()) ? Note::Lost : Note::Stored;
    }
    const auto* unary = dyn_cast<clang::UnaryOperator>(&user);
    const bool isHarmless =
        unary != nullptr
            ? unary->getOpcode() != clang::UO_AddrOf
            : isa<clang::CastExpr, clang::ArraySubscriptExpr, clang::ReturnStmt, clang::IfStmt, clang::CompoundStmt>(
                  user);
    return isHarmless ? std::nullopt : Verdict(Note::Lost);
  }

  /// Such a function has notes of its own, if it is the one that runs.
  static Verdict inCalleeWithFate(const clang::FunctionDecl& callee, std::optional<unsigned> parameter) {
    return canHaveNotes(callee, parameter) && !mayBeOverridden(callee) ? std::nullopt : Verdict(Note::Lost);
  }

  [[nodiscard]] Verdict asArgument(const clang::FunctionDecl& callee, unsigned index) const {
    if (isStandard(callee)) return asStandardArgument(callee);
    if (index >= callee.getNumParams()) return std::nullopt;
    if (const Fate declared = declaredFateOf(callee, index); declared != Fate::Unknown)
      return declared == Fate::Destroyed ? Note::Freed : Note::Taken;
    if (fateOf(callee, index) != Fate::Unknown) return inCalleeWithFate(callee, index);
    const clang::FunctionDecl* definition = mayBeOverridden(callee) ? nullptr : definitionOf(callee);
    if (definition == nullptr) {
      const clang::QualType type = callee.getParamDecl(index)->getType();
      return type->isPointerType() && type->getPointeeType().isConstQualified() ? std::nullopt : Verdict(Note::Stored);
    }
    return inVisibleCallee(*definition, index);
  }

  /// It has no notes of its own, so the call has one for all that it may do.
  [[nodiscard]] Verdict inVisibleCallee(const clang::FunctionDecl& definition,
                                        std::optional<unsigned> parameter) const {
    if (depth_ >= maxCallDepth) return parameter ? Note::Lost : Note::Stored;
    const std::vector<FateNote> inner = NoteFinder(definition, parameter, depth_ + 1).find();
    if (inner.empty()) return std::nullopt;
    return llvm::all_of(inner, [](const FateNote& each) { return each.note == Note::Stored; }) ? Note::Stored
                                                                                               : Note::Lost;
  }

  const clang::FunctionDecl& definition_;
  /// Null for `this`.
  const clang::ParmVarDecl* parameter_;
  Mentions deletedLater_;
  std::vector<const Expr*> freedAtZero_;
  unsigned depth_;
  /// The statements round the one that is visited, outermost first.
  std::vector<const Stmt*> users_;
  std::vector<FateNote> notes_;
};

}  // namespace

std::vector<FateNote> fateNotesOf(const clang::FunctionDecl& definition, std::optional<unsigned> parameter) {
  const Fate fate = canHaveNotes(definition, parameter) ? fateOf(definition, parameter) : Fate::Unknown;
  if (fate == Fate::Unknown) return {};
  std::vector<FateNote> notes = NoteFinder(definition, parameter, 0).find();
  const bool isCounted = fate == Fate::MayBeDestroyed && countsReferences(definition, 0);
  notes.push_back({nullptr, isCounted ? Note::Lost : Note::Entered});
  return notes;
}

}  // namespace sunda::read
