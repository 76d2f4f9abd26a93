#include "read/owned_memory.hpp"

#include <clang/AST/ExprCXX.h>
#include <clang/AST/RecordLayout.h>
#include <clang/AST/VTableBuilder.h>

#include "read/speller.hpp"

// For `class Cart { int id_; std::vector<Item> items_; std::string name_; }` the shape has a Vector of Items at 8 and a
// String at 32. With that the runtime can tell which of them a result points into, and later whether it still does.
//
// Standard classes are known by the names of libstdc++'s fields. Those of another library get no members, and so
// views into them are not checked.
namespace sunda::read {
namespace {

using clang::QualType;
using llvm::dyn_cast;
using Kind = api::OwningMember::Kind;

constexpr std::size_t kMostMembers = 64;
constexpr std::size_t kMostPositions = 4;
constexpr std::uint64_t kMostArrayElements = 16;

const clang::CXXRecordDecl* definitionOf(QualType type) {
  const clang::CXXRecordDecl* record = type->getAsCXXRecordDecl();
  const clang::CXXRecordDecl* definition = record != nullptr ? record->getDefinition() : nullptr;
  const bool hasLayout = definition != nullptr && definition->isCompleteDefinition() && !definition->isInvalidDecl() &&
                         !definition->isDependentType();
  return hasLayout ? definition : nullptr;
}

bool hasSize(QualType type) {
  const QualType element(type->getBaseElementTypeUnsafe(), 0);
  if (element->isRecordType() && definitionOf(element) == nullptr) return false;
  return type->isObjectType() && !type->isIncompleteType() && !type->isDependentType();
}

std::uint64_t sizeOf(QualType type, const clang::ASTContext& context) {
  return hasSize(type) ? context.getTypeSizeInChars(type).getQuantity() : 0;
}

std::uint64_t offsetOf(const clang::FieldDecl& field) {
  return field.getASTContext().getFieldOffset(&field) / field.getASTContext().getCharWidth();
}

/// Visits the fields, and the bases that are not virtual: those are at no fixed offset.
void forEachPart(const clang::CXXRecordDecl& record,
                 llvm::function_ref<void(QualType, const clang::FieldDecl*, std::uint64_t)> visit) {
  const clang::ASTRecordLayout& layout = record.getASTContext().getASTRecordLayout(&record);
  for (const clang::CXXBaseSpecifier& base : record.bases()) {
    const clang::CXXRecordDecl* definition = base.isVirtual() ? nullptr : definitionOf(base.getType());
    if (definition != nullptr) visit(base.getType(), nullptr, layout.getBaseClassOffset(definition).getQuantity());
  }
  for (const clang::FieldDecl* field : record.fields()) visit(field->getType(), field, offsetOf(*field));
}

/// The offset of the first field of this name, at any depth outside unions.
std::optional<std::uint64_t> fieldNamed(const clang::CXXRecordDecl& record, llvm::StringRef name,
                                        bool isPointer = false) {
  std::optional<std::uint64_t> found;
  if (record.isUnion()) return found;
  forEachPart(record, [&](QualType type, const clang::FieldDecl* field, std::uint64_t offset) {
    if (found) return;
    if (field != nullptr && field->getName() == name && (!isPointer || type->isObjectPointerType())) {
      found = offset;
    } else if (const clang::CXXRecordDecl* inner = definitionOf(type)) {
      if (const auto further = fieldNamed(*inner, name, isPointer)) found = offset + *further;
    }
  });
  return found;
}

bool hasAnyWord(llvm::StringRef name, std::initializer_list<llvm::StringRef> words) {
  return llvm::any_of(words, [&](llvm::StringRef word) { return name.contains_insensitive(word); });
}

bool isLock(const clang::CXXRecordDecl& record) {
  return hasAnyWord(record.getName(), {"mutex", "spinlock", "rwlock", "atomic_flag"}) ||
         (isStandard(record) && record.getName() == "thread");
}

bool isString(QualType type) {
  const clang::CXXRecordDecl* record = type->getAsCXXRecordDecl();
  return record != nullptr && isStandard(*record) && record->getName() == "basic_string";
}

QualType typeArgument(const clang::ClassTemplateSpecializationDecl& instance, unsigned index) {
  const clang::TemplateArgumentList& arguments = instance.getTemplateArgs();
  const bool isType = index < arguments.size() && arguments[index].getKind() == clang::TemplateArgument::Type;
  return isType ? arguments[index].getAsType() : QualType(instance.getASTContext().VoidTy);
}

bool isField(const clang::Expr& expression, const clang::FieldDecl& field) {
  const auto* member = dyn_cast<clang::MemberExpr>(expression.IgnoreParenCasts());
  return member != nullptr && llvm::isa<clang::CXXThisExpr>(member->getBase()->IgnoreParenCasts()) &&
         member->getMemberDecl()->getDeclName() == field.getDeclName();
}

/// Whether it is `field`, or compares that with something.
bool testsField(const clang::Expr& condition, const clang::FieldDecl& field) {
  const auto* comparison = dyn_cast<clang::BinaryOperator>(condition.IgnoreParenCasts());
  return isField(comparison != nullptr && comparison->isEqualityOp() ? *comparison->getLHS() : condition, field);
}

/// How a statement frees a pointer field whenever that is set. Nothing if it does not, or only sometimes.
std::optional<Kind> freeingIn(const clang::Stmt& statement, const clang::FieldDecl& field) {
  if (const auto* removal = dyn_cast<clang::CXXDeleteExpr>(&statement)) {
    if (!isField(*removal->getArgument(), field)) return std::nullopt;
    return removal->isArrayForm() ? Kind::Block : Kind::Unique;
  }
  if (const auto* call = dyn_cast<clang::CallExpr>(&statement)) {
    const clang::FunctionDecl* callee = call->getDirectCallee();
    const bool isFree = callee != nullptr && callee->isExternC() && callee->getIdentifier() != nullptr &&
                        callee->getName() == "free" && call->getNumArgs() == 1;
    return isFree && isField(*call->getArg(0), field) ? std::optional(Kind::Block) : std::nullopt;
  }
  if (const auto* branch = dyn_cast<clang::IfStmt>(&statement)) {
    const bool isNullTest = branch->getCond() != nullptr && testsField(*branch->getCond(), field);
    return isNullTest ? freeingIn(*branch->getThen(), field) : std::nullopt;
  }
  if (!llvm::isa<clang::CompoundStmt, clang::FullExpr>(statement)) return std::nullopt;
  for (const clang::Stmt* child : statement.children()) {
    if (const auto kind = freeingIn(*child, field)) return kind;
    // It may return early.
    if (llvm::isa<clang::IfStmt>(child) &&
        !llvm::isa<clang::CXXDeleteExpr>(llvm::cast<clang::IfStmt>(child)->getThen()))
      break;
  }
  return std::nullopt;
}

std::optional<Kind> freeingOf(const clang::FieldDecl& field) {
  const clang::FunctionDecl* destructor = llvm::cast<clang::CXXRecordDecl>(field.getParent())->getDestructor();
  if (destructor == nullptr) return std::nullopt;
  const clang::FunctionDecl* pattern = destructor->getTemplateInstantiationPattern();
  const clang::Stmt* body = (pattern != nullptr ? pattern : destructor)->getBody();
  return body != nullptr ? freeingIn(*body, field) : std::nullopt;
}

/// The field that says how long a class's array is, if one is named so.
const clang::FieldDecl* lengthIn(const clang::RecordDecl& record) {
  for (const clang::FieldDecl* field : record.fields()) {
    const bool isWide = field->getType()->isIntegerType() && !field->isBitField() &&
                        sizeOf(field->getType(), record.getASTContext()) >= sizeof(std::int32_t);
    if (isWide && hasAnyWord(field->getName(), {"size", "len", "count", "cap"})) return field;
  }
  return nullptr;
}

}  // namespace

std::size_t Shapes::indexOf(QualType type) {
  const clang::Type* canonical = type.getCanonicalType().getTypePtr();
  const auto [entry, isNew] = indices_.try_emplace(canonical, shapes_.size());
  if (isNew) {
    shapes_.emplace_back();
    unfilled_.emplace_back(canonical, 0);
  }
  return entry->second;
}

std::vector<api::Shape> Shapes::finish() && {
  for (std::size_t i = 0; i < shapes_.size(); ++i) filled(i);
  return {std::make_move_iterator(shapes_.begin()), std::make_move_iterator(shapes_.end())};
}

const api::Shape& Shapes::filled(std::size_t index) {
  api::Shape& shape = shapes_[index];
  const QualType type = std::exchange(unfilled_[index], QualType());
  if (type.isNull()) return shape;
  shape.size = sizeOf(type, context_);
  if (type->isRecordType()) shape.classes = {index};
  if (const clang::ConstantArrayType* array = context_.getAsConstantArrayType(type)) {
    const std::uint64_t each = sizeOf(array->getElementType(), context_);
    for (std::uint64_t i = 0; i < std::min(array->getZExtSize(), kMostArrayElements); ++i)
      addPart(shape, array->getElementType(), i * each);
  } else if (const clang::CXXRecordDecl* record = definitionOf(type)) {
    shape.isPolymorphic = record->isPolymorphic();
    shape.hasLock = isLock(*record);
    shape.isStandard = isStandard(*record);
    const auto* instance = shape.isStandard ? dyn_cast<Instance>(record) : nullptr;
    const bool isKnown = instance != nullptr && (addContiguous(shape, *instance) || addNodes(shape, *instance) ||
                                                 addChoices(shape, *instance));
    if (!isKnown) addFields(shape, *record);
    shape.hasMutableMember = record->hasMutableFields();
  }
  return shape;
}

void Shapes::addPart(api::Shape& whole, QualType type, std::uint64_t offset) {
  if (!type->isRecordType() && !type->isArrayType()) return;
  const api::Shape& part = filled(indexOf(type));
  whole.hasLock |= part.hasLock;
  for (const std::size_t each : part.classes) {
    if (!llvm::is_contained(whole.classes, each)) whole.classes.push_back(each);
  }
  for (api::OwningMember member : part.members) {
    member.offset += offset;
    member.countOffset += offset;
    if (whole.members.size() < kMostMembers) whole.members.push_back(member);
  }
  for (api::Position position : part.positions) {
    position.offset += offset;
    if (whole.positions.size() < kMostPositions) whole.positions.push_back(position);
  }
}

void Shapes::addFields(api::Shape& shape, const clang::CXXRecordDecl& record) {
  forEachPart(record, [&](QualType type, const clang::FieldDecl* field, std::uint64_t offset) {
    if (field != nullptr && type->isObjectPointerType()) addRawPointer(shape, *field, offset);
    addPart(shape, type, offset);
  });
  for (const clang::CXXBaseSpecifier& base : record.bases()) {
    if (base.isVirtual()) addVirtualBase(shape, record, base.getType());
  }
  // Nothing says which of a union's members is there.
  if (record.isUnion()) {
    shape.members.clear();
    shape.positions.clear();
  }
}

/// Its place depends on the class of the whole object, so the runtime asks the virtual table.
void Shapes::addVirtualBase(api::Shape& shape, const clang::CXXRecordDecl& record, QualType base) {
  auto* tables = dyn_cast<clang::ItaniumVTableContext>(record.getASTContext().getVTableContext());
  const api::Shape& part = filled(indexOf(base));
  shape.hasLock |= part.hasLock;
  if (tables == nullptr || part.members.empty()) return;
  const clang::CharUnits place = tables->getVirtualBaseOffsetOffset(&record, definitionOf(base));
  shape.members.push_back(
      {.kind = Kind::Base, .element = indexOf(base), .tag = static_cast<std::uint64_t>(-place.getQuantity())});
}

void Shapes::addRawPointer(api::Shape& shape, const clang::FieldDecl& field, std::uint64_t offset) {
  const clang::RecordDecl& parent = *field.getParent();
  const QualType target = field.getType()->getPointeeType();
  if (const clang::CXXRecordDecl* record = target->getAsCXXRecordDecl()) shape.hasLock |= isLock(*record);
  if (const auto kind = isStandard(parent) ? std::nullopt : freeingOf(field)) {
    const clang::FieldDecl* length = kind == Kind::Block ? lengthIn(parent) : nullptr;
    shape.members.push_back({.kind = length != nullptr ? Kind::Block : Kind::Unique,
                             .offset = offset,
                             .element = indexOf(kind == Kind::Block && length == nullptr ? context_.VoidTy : target),
                             .countOffset = length != nullptr ? offsetOf(*length) : 0});
    return;
  }
  const bool isIterator = isStandard(parent) && parent.getName().contains_insensitive("iterator");
  // The other pointers of a deque's iterator are to the ends of a block, where there may be no element.
  if (isIterator && parent.getName() == "_Deque_iterator" && offset != 0) return;
  if (shape.positions.size() < kMostPositions) shape.positions.push_back({offset, isIterator});
}

bool Shapes::addContiguous(api::Shape& shape, const Instance& instance) {
  struct Known {
    llvm::StringRef name;
    Kind kind;
    llvm::StringRef pointer;
    llvm::StringRef companion;  ///< Another field that shows the layout to be the expected one.
  };
  static constexpr std::array<Known, 5> kKnown{{{"vector", Kind::Vector, "_M_start", "_M_end_of_storage"},
                                                {"basic_string", Kind::String, "_M_p", "_M_string_length"},
                                                {"deque", Kind::Deque, "_M_map", "_M_finish"},
                                                {"unique_ptr", Kind::Unique, "_M_head_impl", "_M_t"},
                                                {"shared_ptr", Kind::Shared, "_M_ptr", "_M_pi"}}};
  const auto known = std::ranges::find(kKnown, instance.getName(), &Known::name);
  if (known == kKnown.end()) return false;
  const QualType element = typeArgument(instance, 0);
  if (const clang::CXXRecordDecl* record = element->getAsCXXRecordDecl()) shape.hasLock |= isLock(*record);
  const auto pointer = fieldNamed(instance, known->pointer, /*isPointer=*/true);
  const bool isPointer = known->kind == Kind::Unique || known->kind == Kind::Shared;
  if (pointer && fieldNamed(instance, known->companion) && (isPointer || hasSize(element)))
    shape.members.push_back({.kind = known->kind, .offset = *pointer, .element = indexOf(element)});
  return true;
}

bool Shapes::addNodes(api::Shape& shape, const Instance& instance) {
  struct Layout {
    Kind kind;
    llvm::StringRef head;
    llvm::StringRef count;
    std::uint64_t linkWords;
  };
  llvm::StringRef name = instance.getName();
  const bool isHashed = name.consume_front("unordered_");
  name.consume_front("multi");
  if (name != "map" && name != "set" && name != "list") return false;
  Layout layout{Kind::Tree, "_M_header", "_M_node_count", 4};
  if (isHashed) layout = {Kind::Hashed, "_M_before_begin", "_M_element_count", 1};
  if (name == "list") layout = {Kind::List, "_M_next", "_M_size", 2};
  const auto head = fieldNamed(instance, layout.head);
  const auto count = fieldNamed(instance, layout.count);
  const QualType key = typeArgument(instance, 0);
  const QualType mapped = name == "map" ? typeArgument(instance, 1) : key;
  if (!head || !count || !hasSize(key) || !hasSize(mapped)) return true;

  const auto alignmentOf = [&](QualType type) -> std::uint64_t {
    return context_.getTypeAlignInChars(type).getQuantity();
  };
  const std::uint64_t alignment = std::max(alignmentOf(key), alignmentOf(mapped));
  const bool isFixedKey = name != "list" && (key->isScalarType() || isString(key));
  api::OwningMember member{
      .kind = layout.kind,
      .offset = *head,
      .element = indexOf(key),
      .countOffset = *count,
      .valueOffset = llvm::alignTo(layout.linkWords * sizeOf(context_.VoidPtrTy, context_), alignment),
      .keyBytes = isFixedKey ? sizeOf(key, context_) : 0};
  if (name == "map") {
    // Nothing may have instantiated the pair, so it is laid out here.
    member.mappedOffset = llvm::alignTo(sizeOf(key, context_), alignmentOf(mapped));
    api::Shape pair{.size = llvm::alignTo(member.mappedOffset + sizeOf(mapped, context_), alignment)};
    addPart(pair, key, 0);
    addPart(pair, mapped, member.mappedOffset);
    member.element = shapes_.size();
    shapes_.push_back(std::move(pair));
    unfilled_.emplace_back();
  }
  shape.members.push_back(member);
  return true;
}

bool Shapes::addChoices(api::Shape& shape, const Instance& instance) {
  const bool isOptional = instance.getName() == "optional";
  if (!isOptional && instance.getName() != "variant") return false;
  const auto tag = fieldNamed(instance, isOptional ? "_M_engaged" : "_M_index");
  std::uint64_t value = isOptional ? 1 : 0;
  for (const clang::TemplateArgument& argument : flatten(instance.getTemplateArgs().asArray())) {
    if (!tag || argument.getKind() != clang::TemplateArgument::Type || shape.members.size() == kMostMembers) break;
    shape.members.push_back(
        {.kind = Kind::Choice, .element = indexOf(argument.getAsType()), .countOffset = *tag, .tag = value++});
  }
  return true;
}

}  // namespace sunda::read
