#include "read/addresses.hpp"

#include <clang/AST/RecordLayout.h>

#include <algorithm>

#include "read/destructors.hpp"
#include "read/traits.hpp"

// Finds where an object has addresses, so that the runtime can see what it still points at.
//
//   class Bus { Log* log_; std::vector<Listener*> listeners_; };  // a pointer at 0, and a container at 8
//
// It also says how far to trust that. A listener that is not in the vector is gone from this Bus. But a node that is no
// longer at the head of a list may hang on the next, and a pimpl class may have anything anywhere.
namespace sunda::read {
namespace {

using Sight = api::Holdings::Sight;
using Record = clang::CXXRecordDecl;

/// A longer array of structs has too many members to list.
constexpr std::uint64_t mostElements = 16;
constexpr std::size_t mostRecordsBehind = 200;

bool isSmartPointer(const Record& record) { return isStandardOneOf(record, {"unique_ptr", "shared_ptr"}); }

/// What `sunda::scan` can list.
bool isContainer(const Record& record) {
  return isSmartPointer(record) ||
         isStandardOneOf(record, {"vector", "deque", "list", "forward_list", "set", "multiset", "map", "multimap",
                                  "unordered_set", "unordered_multiset", "unordered_map", "unordered_multimap", "queue",
                                  "stack", "priority_queue", "optional"});
}

/// A standard class that is no more than its fields.
bool isTransparent(const Record& record) {
  return isStandardOneOf(record,
                         {"pair", "tuple", "array", "reference_wrapper", "basic_string_view", "span", "atomic"});
}

/// C++'s own threads may change the containers of a class that has one of these.
bool suggestsThreads(const Record& record) {
  const llvm::StringRef name =
      record.getTypedefNameForAnonDecl() != nullptr ? record.getTypedefNameForAnonDecl()->getName() : record.getName();
  return name.contains_insensitive("mutex") || name.ends_with_insensitive("lock_t") || name.ends_with("Lock") ||
         isStandardOneOf(record, {"thread", "jthread", "future", "atomic_flag", "condition_variable"});
}

std::vector<clang::QualType> argumentsOf(const Record& record) {
  std::vector<clang::QualType> types;
  if (const auto* instance = llvm::dyn_cast<clang::ClassTemplateSpecializationDecl>(&record)) {
    for (const clang::TemplateArgument& argument : essentialArguments(*instance)) {
      if (argument.getKind() == clang::TemplateArgument::Type) types.push_back(argument.getAsType());
    }
  }
  return types;
}

/// The types of its bases and fields, or for a standard class of its elements.
std::vector<clang::QualType> partsOf(const Record& record) {
  if (isStandard(record)) return argumentsOf(record);
  std::vector<clang::QualType> types;
  for (const clang::CXXBaseSpecifier& base : record.getDefinition()->bases()) types.push_back(base.getType());
  for (const clang::FieldDecl* field : record.getDefinition()->fields()) types.push_back(field->getType());
  return types;
}

bool isUnknown(const Record& record) {
  if (isStandard(record)) return isStandardOneOf(record, {"function", "move_only_function", "any", "coroutine_handle"});
  return !record.hasDefinition() || record.getDefinition()->isInvalidDecl() || record.getName().starts_with("_");
}

bool isAddress(const clang::Type& type) {
  return (type.isPointerType() || type.isReferenceType()) && !type.getPointeeType()->isFunctionType();
}

bool areRelated(const Record& one, const Record& other) {
  if (one.getCanonicalDecl() == other.getCanonicalDecl()) return true;
  return one.hasDefinition() && other.hasDefinition() &&
         (one.getDefinition()->isDerivedFrom(&other) || other.getDefinition()->isDerivedFrom(&one));
}

class Finder {
 public:
  Finder(Catalog& catalog, const Record& record) : catalog_(catalog), record_(record) {}

  api::Holdings find() && {
    addObject(record_, 0, /*isInsideStandard=*/false);
    if (hasThreads_ && std::erase_if(found_.members, [](const auto& each) { return each.pointers == 0; }) > 0) {
      lower(Sight::Hidden);
    }
    lookBehind();
    return std::move(found_);
  }

 private:
  void lower(Sight sight) { found_.sight = std::min(found_.sight, sight); }

  void addPart(clang::QualType type, std::uint64_t offset, bool isInsideStandard) {
    const clang::ASTContext& context = catalog_.context();
    const clang::Type& element = *type->getBaseElementTypeUnsafe();
    const clang::ConstantArrayType* array = context.getAsConstantArrayType(type);
    const std::uint64_t count = array != nullptr ? context.getConstantArrayElementCount(array) : 1;
    if (type->isIncompleteArrayType()) {
      lower(element.isScalarType() && !isAddress(element) ? Sight::Sealed : Sight::Hidden);
    } else if (isAddress(element) && count > 0) {
      found_.members.push_back({.offset = offset, .pointers = count});
      targets_.push_back(element.getPointeeType());
    } else if (const Record* record = element.getAsCXXRecordDecl()) {
      const std::size_t before = found_.members.size();
      const std::uint64_t size = context.getTypeSizeInChars(&element).getQuantity();
      for (std::uint64_t i = 0; i < std::min(count, mostElements); ++i)
        addObject(*record, offset + (i * size), isInsideStandard);
      if (count > mostElements && found_.members.size() > before) lower(Sight::Hidden);
    }
  }

  void addObject(const Record& record, std::uint64_t offset, bool isInsideStandard) {
    hasThreads_ |= suggestsThreads(record);
    if (isContainer(record)) return addContainer(record, offset);
    if (isUnknown(record) && !isInsideStandard) return lower(Sight::Open);
    if (isStandard(record) && !isInsideStandard && !isTransparent(record)) {
      if (llvm::any_of(argumentsOf(record), [&](clang::QualType each) { return noteElement(each, 1); }))
        lower(Sight::Hidden);
      return;
    }
    const Record* definition = record.getDefinition();
    if (definition == nullptr || definition->isInvalidDecl() || definition->isDependentContext())
      return lower(Sight::Hidden);
    addFields(*definition, offset);
  }

  void addFields(const Record& definition, std::uint64_t offset) {
    const clang::ASTContext& context = catalog_.context();
    const clang::ASTRecordLayout& layout = context.getASTRecordLayout(&definition);
    // The parts that a tuple is built from have reserved names. Its elements are classes like any other.
    const auto isOwnPart = [&](clang::QualType type) {
      const Record* part = type->getAsCXXRecordDecl();
      return isStandard(definition) && part != nullptr && part->getName().starts_with("_");
    };
    for (const clang::CXXBaseSpecifier& base : definition.bases()) {
      if (!base.isVirtual()) {
        addPart(base.getType(), offset + layout.getBaseClassOffset(base.getType()->getAsCXXRecordDecl()).getQuantity(),
                isOwnPart(base.getType()));
      } else if (noteElement(base.getType(), 1)) {
        lower(Sight::Hidden);
      }
    }
    for (const clang::FieldDecl* field : definition.fields()) {
      // Only the program knows which member of a union is in use.
      if (definition.isUnion()) {
        if (noteElement(field->getType(), 1)) lower(Sight::Hidden);
        continue;
      }
      const auto bits = static_cast<std::int64_t>(layout.getFieldOffset(field->getFieldIndex()));
      const std::size_t before = found_.members.size();
      addPart(field->getType(), offset + context.toCharUnitsFromBits(bits).getQuantity(), isOwnPart(field->getType()));
      if (found_.members.size() == before + 1 && !isStandard(definition))
        found_.members.back().isDeleted |= isDeletedByItsClass(*field);
    }
  }

  void addContainer(const Record& container, std::uint64_t offset) {
    const clang::QualType type = catalog_.context().getCanonicalTagType(&container);
    if (noteElement(type, 0))
      found_.members.push_back({.offset = offset, .container = catalog_.source().type(type).value_or("")});
  }

  /// Returns whether the type has addresses. A scan opens containers only if no other class is round them.
  bool noteElement(clang::QualType type, unsigned classesAround) {
    const clang::Type& element = *type->getBaseElementTypeUnsafe();
    if (isAddress(element)) {
      targets_.push_back(element.getPointeeType());
      return true;
    }
    const Record* record = element.getAsCXXRecordDecl();
    if (record == nullptr) return false;
    if (isUnknown(*record) || llvm::is_contained(path_, record)) {
      lower(Sight::Open);
      return false;
    }
    if (isSmartPointer(*record)) return noteSmartPointer(*record);
    const bool isOpened = isContainer(*record) || isStandardOneOf(*record, {"pair"});
    bool hasAny = isStandardOneOf(*record, {"reference_wrapper", "basic_string_view", "span"});
    if (hasAny) targets_.push_back(argumentsOf(*record).front());
    path_.push_back(record);
    for (const clang::QualType part : partsOf(*record)) hasAny |= noteElement(part, classesAround + (isOpened ? 0 : 1));
    path_.pop_back();
    if (hasAny && isContainer(*record) && classesAround > 0) lower(Sight::Hidden);
    return hasAny;
  }

  /// One is worth a scan only if Java could have made what it has.
  bool noteSmartPointer(const Record& pointer) {
    const clang::QualType target = argumentsOf(pointer).front();
    const Record* record = target->getAsCXXRecordDecl();
    const bool isWorthIt =
        record != nullptr && !isUnknown(*record) && !isStandard(*record) && record->getAccess() != clang::AS_private;
    (isWorthIt ? targets_ : unlisted_).push_back(target);
    found_.hasUniquePointers |= isWorthIt && pointer.getName() == "unique_ptr";
    return isWorthIt;
  }

  /// Searches what the object's pointers lead to, for other places where an address could be.
  void lookBehind() {
    std::vector<clang::QualType> pending = targets_;
    pending.insert(pending.end(), unlisted_.begin(), unlisted_.end());
    const std::size_t direct = pending.size();
    llvm::SmallPtrSet<const clang::Decl*, 16> seen;
    for (std::size_t i = 0; i < pending.size() && found_.sight > Sight::Linked; ++i) {
      const clang::Type& type = *pending[i]->getBaseElementTypeUnsafe();
      const Record* record = type.getAsCXXRecordDecl();
      if (isAddress(type) || (record != nullptr && isSmartPointer(*record))) {
        const clang::QualType target = record != nullptr ? argumentsOf(*record).front() : type.getPointeeType();
        // A listener that points back at its bus is no place for other listeners.
        if (i >= direct && isOwnClass(target) && !isTarget(target)) continue;
        lower(isTarget(target) ? Sight::Linked : Sight::Whole);
        pending.push_back(target);
      } else if (type.isVoidType() || (record != nullptr && isUnknown(*record)) || seen.size() > mostRecordsBehind) {
        lower(Sight::Open);
      } else if (record != nullptr && seen.insert(record->getCanonicalDecl()).second) {
        llvm::append_range(pending, partsOf(*record));
      }
    }
  }

  [[nodiscard]] bool isOwnClass(clang::QualType type) const {
    const Record* record = type->getAsCXXRecordDecl();
    return record != nullptr && record->getCanonicalDecl() == record_.getCanonicalDecl();
  }

  [[nodiscard]] bool isTarget(clang::QualType type) const {
    const Record* record = type->getAsCXXRecordDecl();
    return record != nullptr && llvm::any_of(targets_, [&](clang::QualType each) {
             const Record* target = each->getAsCXXRecordDecl();
             return target != nullptr && areRelated(*record, *target);
           });
  }

  Catalog& catalog_;
  const Record& record_;
  api::Holdings found_{.sight = Sight::Sealed};
  /// What its members point at, and what it owns through smart pointers that are not listed.
  std::vector<clang::QualType> targets_;
  std::vector<clang::QualType> unlisted_;
  std::vector<const Record*> path_;
  bool hasThreads_ = false;
};

}  // namespace

void readAddressMembers(Catalog& catalog) {
  for (const Reached& reached : catalog.reached()) {
    if (reached.record->isComplete) reached.record->holdings = Finder(catalog, *reached.declaration).find();
  }
}

}  // namespace sunda::read
