#include "read/limits.hpp"

#include <clang/AST/ASTContext.h>
#include <fmt/format.h>

#include <algorithm>

#include "read/catalog.hpp"
#include "read/oversized.hpp"
#include "read/semantics.hpp"

namespace sunda::read {
namespace {

/// What the members of one instance may bring into the binding. The small budget is for an instance from outside the
/// bound headers, and for expression templates.
constexpr Weight largeBudget{.classes = 2 * maxFamily, .methods = 4000};
constexpr Weight smallBudget{.classes = 32, .methods = 400};
/// To weigh an instance is to instantiate it, so a family that is too heavy this often gets no more tries.
constexpr unsigned maxRefusals = 4;

void addWeight(const clang::CXXRecordDecl* record, const Catalog& catalog,
               llvm::SmallPtrSetImpl<const clang::Decl*>& seen, Weight& weight) {
  record = record != nullptr ? record->getDefinition() : nullptr;
  if (record == nullptr || isStandard(*record) || catalog.find(*record) != nullptr || !seen.insert(record).second) {
    return;
  }
  ++weight.classes;
  weight.methods += llvm::count_if(record->methods(), [](const clang::CXXMethodDecl* each) { return isPublic(*each); });
  for (const clang::CXXBaseSpecifier& base : record->bases()) {
    if (base.getAccessSpecifier() == clang::AS_public) {
      addWeight(base.getType()->getAsCXXRecordDecl(), catalog, seen, weight);
    }
  }
}

}  // namespace

Weight weightOf(const clang::CXXRecordDecl& record, const Catalog& catalog) {
  Weight weight;
  llvm::SmallPtrSet<const clang::Decl*, 8> seen;
  if (!complete(catalog.unit(), record)) addWeight(&record, catalog, seen, weight);
  return weight;
}

std::optional<std::string> Limits::admit(const clang::ClassTemplateSpecializationDecl& instance,
                                         const clang::CXXRecordDecl& user, Lineage& lineage) {
  // A base of the user's is bound in any case, though a member may mention it first.
  if (hasBudgets_ && user.hasDefinition() && user.isDerivedFrom(&instance)) {
    --lineage.chain;
    return std::nullopt;
  }
  const clang::Decl* origin = lineage.origin;
  std::optional<std::string> limit;
  if (nestingOf(instance.getASTContext().getCanonicalTagType(&instance)) > maxNesting) {
    limit = fmt::format("limit of {} levels of nested template arguments", maxNesting);
  } else if (lineage.chain > maxChain) {
    limit = fmt::format("limit of {} template instances reached one through another", maxChain);
  } else if (families_[origin].instances >= maxFamily) {
    limit = fmt::format("limit of {} template instances reached from a single one", maxFamily);
  } else if (total_ >= maxInstances) {
    limit = fmt::format("limit of {} template instances in all", maxInstances);
  } else if (hasBudgets_ && isOversized(catalog_, lineage)) {
    limit = "budget of a large class from outside the bound headers, which brings no other template instance with it";
  } else if (hasBudgets_ && !isBound(instance)) {
    // Another library's type is wanted where the bound headers mention it, or where that library has a name for it,
    // unless it is one more of the kind that the family began with.
    const bool isSibling = instance.getSpecializedTemplate() == lineage.origin->getSpecializedTemplate();
    if (isBound(user) || (!isSibling && hasAlias(instance))) {
      lineage.origin = &instance;
    } else {
      limit = spend(instance, user, lineage);
    }
  } else if (hasBudgets_) {
    limit = spend(instance, user, lineage);
  }
  if (limit) return "is past the " + *limit;
  ++families_[origin].instances;
  ++total_;
  return std::nullopt;
}

std::optional<std::string> Limits::spend(const clang::ClassTemplateSpecializationDecl& instance,
                                         const clang::CXXRecordDecl& user, const Lineage& lineage) {
  const bool isOwn = isBound(*lineage.origin) && !proposed_.contains(lineage.origin->getCanonicalDecl());
  const bool isLarge = isOwn && !wraps(instance, user);
  const Weight& budget = isLarge ? largeBudget : smallBudget;
  Spending& family = isLarge ? families_[lineage.origin].large : families_[lineage.origin].small;
  if (family.refusals < maxRefusals) {
    const Weight weight = weightOf(instance, catalog_);
    const Weight sum{.classes = family.weight.classes + weight.classes,
                     .methods = family.weight.methods + weight.methods};
    if (sum.classes <= budget.classes && sum.methods <= budget.methods) {
      family.weight = sum;
      return std::nullopt;
    }
    ++family.refusals;
  }
  return fmt::format("budget of {} classes or {} methods that one template instance may bring with it", budget.classes,
                     budget.methods);
}

/// Whether it is, or derives from, a deeper instance of the user's own template, whose members will then go deeper
/// still. So does `Negated<Vec> : Expression<Negated<Vec>>`, which a member of `Expression<Vec>` returns.
bool Limits::wraps(const clang::ClassTemplateSpecializationDecl& instance, const clang::CXXRecordDecl& user) {
  const auto* outer = llvm::dyn_cast<clang::ClassTemplateSpecializationDecl>(&user);
  if (outer == nullptr) return false;
  if (wrappers_.contains(instance.getSpecializedTemplate())) return true;
  const clang::ASTContext& context = user.getASTContext();
  const auto isNoDeeper = [&](const clang::CXXRecordDecl* record) {
    const auto* other = llvm::dyn_cast<clang::ClassTemplateSpecializationDecl>(record);
    return other == nullptr || other->getSpecializedTemplate() != outer->getSpecializedTemplate() ||
           nestingOf(context.getCanonicalTagType(other)) <= nestingOf(context.getCanonicalTagType(outer));
  };
  if (!isNoDeeper(&instance)) return true;
  if (complete(catalog_.unit(), instance) || !instance.hasDefinition() || instance.forallBases(isNoDeeper))
    return false;
  wrappers_.insert(instance.getSpecializedTemplate());
  return true;
}

bool Limits::isBound(const clang::CXXRecordDecl& record) const {
  const clang::CXXRecordDecl* pattern = record.getTemplateInstantiationPattern();
  return catalog_.roots().contains((pattern != nullptr ? pattern : &record)->getLocation());
}

/// In the namespace of its template.
bool Limits::hasAlias(const clang::ClassTemplateSpecializationDecl& instance) {
  const auto* space = llvm::dyn_cast<clang::NamespaceDecl>(instance.getSpecializedTemplate()->getDeclContext());
  if (space != nullptr && searchedForAliases_.insert(space->getPrimaryContext()).second) {
    for (const clang::NamespaceDecl* part : space->redecls()) {
      for (const clang::Decl* member : part->decls()) {
        const auto* alias = llvm::dyn_cast<clang::TypedefNameDecl>(member);
        const clang::Decl* record = alias != nullptr ? alias->getUnderlyingType()->getAsCXXRecordDecl() : nullptr;
        if (record != nullptr) aliased_.insert(record->getCanonicalDecl());
      }
    }
  }
  return aliased_.contains(instance.getCanonicalDecl());
}

unsigned Limits::nestingOf(clang::QualType type) {
  const clang::Type* node = type.getCanonicalType().getTypePtr();
  if (const auto known = nestings_.find(node); known != nestings_.end()) return known->second;

  unsigned nesting = 0;
  if (const clang::QualType target = node->getPointeeType(); !target.isNull()) {
    nesting = nestingOf(target);
  } else if (const auto* array = llvm::dyn_cast<clang::ArrayType>(node)) {
    nesting = nestingOf(array->getElementType());
  } else if (const auto* function = llvm::dyn_cast<clang::FunctionProtoType>(node)) {
    nesting = nestingOf(function->getReturnType());
    for (const clang::QualType parameter : function->getParamTypes()) nesting = std::max(nesting, nestingOf(parameter));
  } else if (const clang::TagDecl* tag = node->getAsTagDecl()) {
    if (const auto* instance = llvm::dyn_cast<clang::ClassTemplateSpecializationDecl>(tag)) {
      for (const clang::TemplateArgument& argument : essentialArguments(*instance)) {
        if (argument.getKind() != clang::TemplateArgument::Type) continue;
        nesting = std::max(nesting, nestingOf(argument.getAsType()));
      }
      ++nesting;
    }
    if (const auto* outer = llvm::dyn_cast<clang::TagDecl>(tag->getDeclContext())) {
      nesting = std::max(nesting, nestingOf(tag->getASTContext().getCanonicalTagType(outer)));
    }
  }
  return nestings_[node] = nesting;
}

}  // namespace sunda::read
