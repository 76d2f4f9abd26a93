#include "read/traits.hpp"

#include <clang/AST/Attr.h>

#include "read/range_views.hpp"
#include "read/semantics.hpp"

namespace sunda::read {
namespace {

using Predicate = llvm::function_ref<bool(const clang::CXXRecordDecl&)>;

bool isOrDerivesFrom(const clang::CXXRecordDecl& record, Predicate matches) {
  if (matches(record)) return true;
  const clang::CXXRecordDecl* definition = record.getDefinition();
  return definition != nullptr && llvm::any_of(definition->bases(), [&](const clang::CXXBaseSpecifier& base) {
           const clang::CXXRecordDecl* next = base.getType()->getAsCXXRecordDecl();
           return base.getAccessSpecifier() == clang::AS_public && next != nullptr && isOrDerivesFrom(*next, matches);
         });
}

/// An instance that nothing has completed has no members yet, but its template does.
const clang::CXXRecordDecl* withMembers(const clang::CXXRecordDecl& record) {
  if (record.hasDefinition()) return record.getDefinition();
  const auto* instance = llvm::dyn_cast<clang::ClassTemplateSpecializationDecl>(&record);
  return instance != nullptr ? instance->getSpecializedTemplate()->getTemplatedDecl()->getDefinition() : nullptr;
}

bool declares(const clang::CXXRecordDecl& record, clang::DeclarationName name) {
  return isOrDerivesFrom(record, [&](const clang::CXXRecordDecl& each) {
    const clang::CXXRecordDecl* members = withMembers(each);
    return members != nullptr && !members->lookup(name).empty();
  });
}

bool isViewItself(const clang::CXXRecordDecl& record) {
  clang::ASTContext& context = record.getASTContext();
  return record.getMostRecentDecl()->hasAttr<clang::PointerAttr>() ||
         isStandardOneOf(record, {"span", "basic_string_view", "initializer_list", "mdspan"}) || isRangeView(record) ||
         declares(record, &context.Idents.get("iterator_category")) ||
         (declares(record, context.DeclarationNames.getCXXOperatorName(clang::OO_PlusPlus)) &&
          declares(record, context.DeclarationNames.getCXXOperatorName(clang::OO_Star)) &&
          !declares(record, context.DeclarationNames.getCXXOperatorName(clang::OO_StarEqual)));
}

struct Holdings {
  bool reference = false;
  bool pointer = false;
  bool standardView = false;
  bool unknown = false;
  bool callback = false;
  bool coroutine = false;
};

/// Searches everything that an object is made of.
class HoldingsSearch {
 public:
  using Known = llvm::DenseMap<const clang::Decl*, Holdings>;

  explicit HoldingsSearch(const Known& known) : known_(known) {}

  Holdings from(const clang::CXXRecordDecl& start) {
    pending_.push_back(&start);
    while (!pending_.empty()) {
      const clang::CXXRecordDecl* record = pending_.pop_back_val();
      if (seen_.insert(record->getCanonicalDecl()).second) visit(*record);
    }
    return found_;
  }

 private:
  void visit(const clang::CXXRecordDecl& record) {
    if (const auto known = known_.find(record.getCanonicalDecl()); known != known_.end()) {
      found_.reference |= known->second.reference;
      found_.pointer |= known->second.pointer;
      found_.standardView |= known->second.standardView;
      found_.unknown |= known->second.unknown;
      found_.callback |= known->second.callback;
      found_.coroutine |= known->second.coroutine;
      return;
    }
    const clang::CXXRecordDecl* definition = record.getDefinition();
    if (definition != nullptr && !isStandard(record)) {
      for (const clang::CXXBaseSpecifier& base : definition->bases()) add(base.getType());
      for (const clang::FieldDecl* field : definition->fields()) add(field->getType());
      return;
    }
    found_.coroutine |= isStandardOneOf(record, {"coroutine_handle", "generator"});
    found_.unknown |= !isStandard(record) || isStandardOneOf(record, {"function", "move_only_function", "any"});
    found_.reference |= isStandardOneOf(record, {"reference_wrapper", "lock_guard", "scoped_lock"});
    found_.pointer |= isStandardOneOf(record, {"unique_lock", "shared_lock"});
    // Deriving from `std::iterator` only borrows its aliases.
    found_.standardView |= isStandard(record) && !isStandardOneOf(record, {"iterator"}) && isViewItself(record);
    if (const auto* instance = llvm::dyn_cast<clang::ClassTemplateSpecializationDecl>(&record)) {
      for (const clang::TemplateArgument& argument : essentialArguments(*instance)) {
        if (argument.getKind() == clang::TemplateArgument::Type) add(argument.getAsType());
      }
    }
  }

  void add(clang::QualType type) {
    const clang::Type* element = type->getBaseElementTypeUnsafe();
    found_.reference |= element->isReferenceType() && !element->isFunctionReferenceType();
    found_.pointer |= element->isPointerType() && !element->isFunctionPointerType();
    found_.callback |= element->isFunctionPointerType();
    if (const clang::CXXRecordDecl* record = element->getAsCXXRecordDecl()) pending_.push_back(record);
  }

  const Known& known_;
  Holdings found_;
  llvm::SmallVector<const clang::CXXRecordDecl*> pending_;
  llvm::SmallPtrSet<const clang::Decl*, 16> seen_;
};

}  // namespace

bool isStandardOneOf(const clang::CXXRecordDecl& record, std::initializer_list<llvm::StringRef> names) {
  return isStandard(record) && llvm::is_contained(names, record.getName());
}

void readTraits(TranslationUnit& unit, const clang::CXXRecordDecl& definition, api::Record& record) {
  const clang::QualType type = unit.context().getCanonicalTagType(&definition);
  record.type.size = unit.context().getTypeSizeInChars(type).getQuantity();
  record.isComplete = true;
  record.isAbstract = definition.isAbstract();
  record.isPolymorphic = definition.isPolymorphic();
  record.isFinal = definition.isEffectivelyFinal();
  record.isTriviallyCopyable = definition.isTriviallyCopyable();
  record.hasTrivialDestructor = definition.hasTrivialDestructor();
  record.hasOwnDelete = declares(definition, unit.context().DeclarationNames.getCXXOperatorName(clang::OO_Delete));

  const clang::CXXMethodDecl* copy = copyConstructor(unit, definition);
  record.isCopyConstructible = copy != nullptr && isPublic(*copy) && !record.isAbstract;
  const clang::CXXMethodDecl* destroy = destructor(unit, definition);
  record.hasPublicDestructor = destroy != nullptr && isPublic(*destroy);
  record.hasVirtualDestructor = destroy != nullptr && destroy->isVirtual();
  record.sharesFromThis = isOrDerivesFrom(
      definition, [](const clang::CXXRecordDecl& each) { return isStandardOneOf(each, {"enable_shared_from_this"}); });
}

bool isSpanLike(clang::QualType type) {
  const clang::CXXRecordDecl* record = type.getNonReferenceType()->getAsCXXRecordDecl();
  if (record == nullptr) return false;
  if (isStandard(*record)) return isStandardOneOf(*record, {"span", "basic_string_view"});
  clang::IdentifierTable& names = record->getASTContext().Idents;
  const clang::CXXRecordDecl* members = withMembers(*record);
  return members != nullptr && members->hasTrivialDestructor() && declares(*record, &names.get("data")) &&
         declares(*record, &names.get("size"));
}

void readHoldings(const Catalog& catalog) {
  HoldingsSearch::Known known;
  for (const Reached& reached : catalog.reached()) {
    const Holdings holdings = HoldingsSearch(known).from(*reached.declaration);
    known[reached.declaration->getCanonicalDecl()] = holdings;
    reached.record->hasReferenceMember = holdings.reference;
    reached.record->hasPointerMember = holdings.pointer;
    reached.record->hasUnknownMember = holdings.unknown;
    reached.record->hasCallbackMember = holdings.callback;
    reached.record->hasCoroutine = holdings.coroutine;
    reached.record->isView = holdings.standardView || isViewItself(*reached.declaration);
  }
}

}  // namespace sunda::read
