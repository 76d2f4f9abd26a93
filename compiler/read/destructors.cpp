#include "read/destructors.hpp"

#include <clang/AST/StmtCXX.h>

#include "read/bodies.hpp"
#include "read/traits.hpp"

// Reads what destructors do.
//
//   ~Panel() { for (Widget* child : children_) delete child; }  // whatever goes into children_ is the panel's
//   ~Observer() { subject_->remove(this); }                     // it unlinks, so its subject must not hold it back
namespace sunda::read {
namespace {

using llvm::dyn_cast;
using llvm::isa;
using Record = clang::CXXRecordDecl;

/// How many of the class's own methods deep a destructor is followed.
constexpr unsigned maxCallDepth = 2;

const clang::FunctionDecl* ownMethodCalledBy(const clang::Stmt& statement) {
  const auto* call = dyn_cast<clang::CXXMemberCallExpr>(&statement);
  const bool isOwn = call != nullptr && call->getMethodDecl() != nullptr &&
                     mentionOf(nullptr, call->getImplicitObjectArgument()) != nullptr;
  return isOwn ? definitionOf(*call->getMethodDecl()) : nullptr;
}

/// `child->name` is a part of what the member points at, and not that object.
bool isBehindPointer(const clang::Expr& freed) {
  return llvm::any_of(nodesOf(freed), [](const clang::Stmt* node) {
    const auto* member = dyn_cast<clang::MemberExpr>(node);
    return member != nullptr && member->isArrow() && isa<clang::FieldDecl>(member->getMemberDecl()) &&
           !isa<clang::CXXThisExpr, clang::CXXOperatorCallExpr>(member->getBase()->IgnoreParenImpCasts());
  });
}

/// `if (isOwner_) delete data_;` says nothing of any one object, but `if (data_)` only skips a null.
bool decidesWhoOwns(const clang::Expr& condition) {
  return isBehindPointer(condition) || llvm::any_of(nodesOf(condition), [](const clang::Stmt* node) {
           const auto* member = dyn_cast<clang::MemberExpr>(node);
           return member != nullptr && isa<clang::FieldDecl>(member->getMemberDecl()) &&
                  member->getType()->isIntegralOrEnumerationType();
         });
}

bool deletes(const clang::Stmt& statement, const clang::FieldDecl& field, bool isInLoopOverIt, unsigned depth) {
  if (const clang::Expr* freed = freedBy(statement))
    return (isInLoopOverIt || mentions(*freed, &field)) && !isBehindPointer(*freed);
  if (const clang::FunctionDecl* method = ownMethodCalledBy(statement))
    return depth < maxCallDepth && deletes(*method->getBody(), field, false, depth + 1);
  const auto* branch = dyn_cast<clang::IfStmt>(&statement);
  if (const clang::Expr* condition = branch != nullptr ? branch->getCond() : nullptr) {
    if (decidesWhoOwns(*condition) || (!isInLoopOverIt && !mentions(*condition, &field))) return false;
  }
  if (const auto* loop = dyn_cast<clang::CXXForRangeStmt>(&statement)) {
    isInLoopOverIt = mentions(*loop->getRangeInit(), &field);
  } else if (isa<clang::ForStmt, clang::WhileStmt>(statement)) {
    isInLoopOverIt = mentions(statement, &field);
  }
  return llvm::any_of(statement.children(), [&](const clang::Stmt* child) {
    return child != nullptr && deletes(*child, field, isInLoopOverIt, depth);
  });
}

/// The standard classes whose destructors only free memory, and destroy their elements.
bool isQuietStandard(const Record& record) {
  return isStandardOneOf(record, {"basic_string",
                                  "vector",
                                  "deque",
                                  "list",
                                  "forward_list",
                                  "set",
                                  "multiset",
                                  "map",
                                  "multimap",
                                  "unordered_set",
                                  "unordered_multiset",
                                  "unordered_map",
                                  "unordered_multimap",
                                  "queue",
                                  "stack",
                                  "priority_queue",
                                  "optional",
                                  "variant",
                                  "pair",
                                  "tuple",
                                  "array",
                                  "unique_ptr",
                                  "shared_ptr",
                                  "weak_ptr",
                                  "path",
                                  "mutex"});
}

class Reader {
 public:
  api::Destruction of(const Record& record) {
    const auto [known, isNew] = known_.try_emplace(record.getCanonicalDecl(), harmless());
    if (!isNew) return known->second;
    const api::Destruction found = read(record);
    known_[record.getCanonicalDecl()] = found;
    return found;
  }

 private:
  static api::Destruction harmless() { return {.isQuiet = true, .mayDelete = false, .mayUnlink = false}; }

  api::Destruction read(const Record& record) {
    const Record* definition = record.getDefinition();
    api::Destruction found = harmless();
    if (definition != nullptr && definition->hasTrivialDestructor()) return found;
    if (isStandard(record)) return readStandard(record);
    if (definition == nullptr) return {};
    for (const clang::CXXBaseSpecifier& base : definition->bases()) add(found, base.getType());
    for (const clang::FieldDecl* field : definition->fields()) {
      add(found, field->getType());
      found.deletesAny |= isDeletedByItsClass(*field);
    }
    const clang::CXXDestructorDecl* destructor = definition->getDestructor();
    // A subclass may do anything.
    found.isQuiet &= destructor == nullptr || !destructor->isVirtual();
    if (destructor != nullptr && destructor->isUserProvided()) addBody(found, *destructor);
    return found;
  }

  api::Destruction readStandard(const Record& record) {
    api::Destruction found = harmless();
    found.isQuiet = isQuietStandard(record);
    if (const auto* instance = dyn_cast<clang::ClassTemplateSpecializationDecl>(&record)) {
      for (const clang::TemplateArgument& argument : essentialArguments(*instance)) {
        if (argument.getKind() == clang::TemplateArgument::Type) add(found, argument.getAsType());
      }
    }
    return found;
  }

  void add(api::Destruction& found, clang::QualType part) {
    const Record* record = part->getBaseElementTypeUnsafe()->getAsCXXRecordDecl();
    if (record == nullptr) return;
    const api::Destruction other = of(*record);
    found.isQuiet &= other.isQuiet;
    found.mayDelete |= other.mayDelete;
    found.mayUnlink |= other.mayUnlink;
    found.deletesAny |= other.deletesAny;
  }

  static void addBody(api::Destruction& found, const clang::CXXDestructorDecl& destructor) {
    found.isQuiet = false;
    const clang::FunctionDecl* definition = definitionOf(destructor);
    if (definition == nullptr) {
      found.mayDelete = found.mayUnlink = true;
      return;
    }
    for (const clang::Stmt* node : nodesOf(*definition)) {
      found.mayDelete |= freedBy(*node) != nullptr;
      const auto* call = dyn_cast<clang::CallExpr>(node);
      const clang::FunctionDecl* callee = call != nullptr ? call->getDirectCallee() : nullptr;
      const bool callsLibrary = call != nullptr && (callee == nullptr || !isStandard(*callee));
      const auto* self = dyn_cast<clang::CXXThisExpr>(node);
      const auto* member = dyn_cast<clang::MemberExpr>(node);
      found.mayDelete |= callsLibrary;
      found.mayUnlink |= callsLibrary || (self != nullptr && !self->isImplicit()) ||
                         (member != nullptr && isa<clang::FieldDecl>(member->getMemberDecl()) &&
                          mentionOf(nullptr, member->getBase()) == nullptr);
    }
  }

  llvm::DenseMap<const clang::Decl*, api::Destruction> known_;
};

}  // namespace

bool isDeletedByItsClass(const clang::FieldDecl& field) {
  const auto* record = dyn_cast<Record>(field.getParent());
  const clang::CXXDestructorDecl* destructor = record != nullptr ? record->getDestructor() : nullptr;
  const clang::FunctionDecl* definition = destructor != nullptr ? definitionOf(*destructor) : nullptr;
  return definition != nullptr && deletes(*definition->getBody(), field, /*isInLoopOverIt=*/false, 0);
}

void readDestructors(const Catalog& catalog) {
  Reader reader;
  for (const Reached& reached : catalog.reached()) reached.record->destruction = reader.of(*reached.declaration);
}

}  // namespace sunda::read
