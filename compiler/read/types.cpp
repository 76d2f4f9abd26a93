#include "read/types.hpp"

#include <clang/AST/NestedNameSpecifier.h>
#include <fmt/format.h>
#include <llvm/ADT/StringSwitch.h>

#include <algorithm>

#include "read/javacpp.hpp"
#include "read/shape.hpp"

// Turns a Clang type into an api::Type. The hard part is `long`, since Java maps it by how the header spells it:
//
//   template <class T> struct Box { T* at(); };
//   Box<int64_t> ids();   // at() gives a LongPointer
//   Box<size_t> sizes();  // at() gives a SizeTPointer
//
// In each instance Clang knows `T` only as `long` or `unsigned long`. So the reader peels a type's aliases and
// substitutions (its "sugar") one layer at a time and notes what each says. At a substituted `T`, it looks up how the
// instance's argument was written.
namespace sunda::read {
namespace {

using api::Primitive;
using llvm::dyn_cast;
using Kind = api::Type::Kind;

/// What an alias of `long` or `unsigned long` stands for.
std::optional<Primitive> meaningOf(llvm::StringRef alias) {
  alias = alias.ltrim('_');
  alias.consume_front("u");
  return llvm::StringSwitch<std::optional<Primitive>>(alias)
      .Cases({"int64_t", "int_least64_t", "int_fast64_t", "intmax_t", "_int64_t"}, Primitive::Int64)
      .Cases({"size_t", "ssize_t", "signed_size_t", "ptrdiff_t", "intptr_t", "off_t", "off64_t"}, Primitive::SizeT)
      .Default(std::nullopt);
}

std::optional<Primitive> primitiveOf(const clang::BuiltinType& type) {
  using Builtin = clang::BuiltinType;
  switch (type.getKind()) {
    case Builtin::Bool: return Primitive::Bool;
    case Builtin::Char_S:
    case Builtin::Char_U:
    case Builtin::Char8: return Primitive::Char;
    case Builtin::SChar:
    case Builtin::UChar: return Primitive::Int8;
    case Builtin::Short:
    case Builtin::UShort: return Primitive::Int16;
    case Builtin::Int:
    case Builtin::UInt: return Primitive::Int32;
    case Builtin::Long:
    case Builtin::ULong: return Primitive::CLong;
    case Builtin::LongLong:
    case Builtin::ULongLong: return Primitive::Int64;
    case Builtin::Float: return Primitive::Float;
    case Builtin::Double: return Primitive::Double;
    case Builtin::LongDouble: return Primitive::LongDouble;
    case Builtin::Char16: return Primitive::Char16;
    case Builtin::Char32: return Primitive::Char32;
    case Builtin::WChar_S:
    case Builtin::WChar_U: return Primitive::WChar;
    default: return std::nullopt;
  }
}

/// The integer behind both `int64_t` and `size_t`: `long`, or on Windows `long long`.
bool isLong(clang::QualType type, const clang::ASTContext& context) {
  const clang::QualType word = context.getPointerDiffType().getCanonicalType();
  return context.hasSameUnqualifiedType(type, word) || context.hasSameUnqualifiedType(type, context.getSizeType());
}

void merge(LongSpelling& spelling, const LongSpelling& other) {
  if (!spelling.ofSigned) spelling.ofSigned = other.ofSigned;
  if (!spelling.ofUnsigned) spelling.ofUnsigned = other.ofUnsigned;
}

/// What is known from the sugar around a type.
struct Sugar {
  LongSpelling spelling;     ///< Of this type.
  LongSpelling substituted;  ///< Of any template parameter inside it.
  std::string alias;
  std::string mappedAlias;
  const clang::TemplateSpecializationType* instance = nullptr;
  std::uint64_t decayedLength = 0;
  bool isVaList = false;
};

class TypeReader {
 public:
  explicit TypeReader(Catalog& catalog) : catalog_(catalog), context_(catalog.context()) {}

  api::Type read(clang::QualType type, const Sugar& outer) {
    Sugar sugar{.spelling = outer.spelling, .substituted = outer.substituted};
    const clang::Type* node = type.getTypePtr();
    while (true) {
      learn(*node, sugar);
      const clang::Type* inner = node->getLocallyUnqualifiedSingleStepDesugaredType().getTypePtr();
      if (inner == node) break;
      node = inner;
    }

    const clang::QualType canonical = type.getCanonicalType();
    // The `const` of an array is its elements' too, wherever it was written.
    if (node->isArrayType()) node = context_.getAsArrayType(clang::QualType(node, canonical.getCVRQualifiers()));
    api::Type result = readStructure(*node, sugar);
    result.isConst = canonical.isConstQualified();
    result.written = type.getAsString(writtenPolicy(context_));
    result.alias = std::move(sugar.alias);
    result.mappedAlias = std::move(sugar.mappedAlias);
    if (result.cpp.empty()) {
      result.cpp =
          catalog_.source().type(canonical->isArrayType() ? canonical : canonical.getUnqualifiedType()).value_or("");
    }
    return result;
  }

 private:
  void learn(const clang::Type& node, Sugar& sugar) {
    if (const auto* alias = dyn_cast<clang::TypedefType>(&node)) {
      catalog_.source().noteAlias(*alias->getDecl());
      sugar.isVaList |= alias->getDecl() == context_.getBuiltinVaListDecl();
      learnAlias(node, alias->getDecl()->getName(), sugar);
      learnQualifier(alias->getQualifier(), sugar);
      if (catalog_.javacpp != nullptr && sugar.mappedAlias.empty())
        sugar.mappedAlias = mappedNameOf(catalog_, *alias->getDecl());
    } else if (const auto* predefined = dyn_cast<clang::PredefinedSugarType>(&node)) {
      learnAlias(node, predefined->getIdentifier()->getName(), sugar);
    } else if (const auto* instance = dyn_cast<clang::TemplateSpecializationType>(&node)) {
      const clang::TemplateDecl* pattern = instance->getTemplateName().getAsTemplateDecl();
      if (!instance->isTypeAlias()) {
        if (sugar.instance == nullptr) sugar.instance = instance;
      } else if (pattern != nullptr) {
        if (sugar.alias.empty()) sugar.alias = pattern->getName();
        // The alias may hand its arguments to a trait, which substitutes them in turn.
        learnArguments(*instance, sugar.substituted);
      }
    } else if (const auto* parameter = dyn_cast<clang::SubstTemplateTypeParmType>(&node)) {
      learnSubstitution(*parameter, sugar);
    } else if (const auto* tag = dyn_cast<clang::TagType>(&node)) {
      reachOwner(*tag, sugar);
    } else if (const auto* decayed = dyn_cast<clang::DecayedType>(&node)) {
      if (const auto* array = context_.getAsConstantArrayType(decayed->getOriginalType())) {
        sugar.decayedLength = array->getZExtSize();
      }
    }
  }

  void learnAlias(const clang::Type& type, llvm::StringRef name, Sugar& sugar) const {
    // JavaCPP has one class for a callback or a handle, which the innermost alias names.
    const bool hasOwnClass = type.isFunctionPointerType() || type.isFunctionType() || type.isVoidPointerType();
    if (sugar.alias.empty() || (catalog_.javacpp != nullptr && hasOwnClass)) sugar.alias = name;
    if (!isLong(clang::QualType(&type, 0), context_)) return;
    auto& spelling = type.isUnsignedIntegerType() ? sugar.spelling.ofUnsigned : sugar.spelling.ofSigned;
    if (!spelling) spelling = meaningOf(name);
  }

  /// In `vector<size_t>::value_type`, only the qualifier knows how the argument was spelled.
  void learnQualifier(clang::NestedNameSpecifier qualifier, Sugar& sugar) {
    if (qualifier.getKind() != clang::NestedNameSpecifier::Kind::Type) return;
    if (const auto* instance = qualifier.getAsType()->getAsNonAliasTemplateSpecializationType()) {
      learnArguments(*instance, sugar.substituted);
    }
  }

  /// Reads the `Box<size_t>` of `Box<size_t>::Lid` now. Later it would be known only as `Box<unsigned long>`.
  void reachOwner(const clang::TagType& type, const Sugar& sugar) {
    const clang::NestedNameSpecifier qualifier = type.getQualifier();
    if (qualifier.getKind() != clang::NestedNameSpecifier::Kind::Type) return;
    const auto* owner = dyn_cast<clang::ClassTemplateSpecializationDecl>(type.getDecl()->getDeclContext());
    if (owner != nullptr && clang::declaresSameEntity(owner, qualifier.getAsRecordDecl())) {
      read(clang::QualType(qualifier.getAsType(), 0), {.substituted = sugar.substituted});
    }
  }

  void learnArguments(const clang::TemplateSpecializationType& instance, LongSpelling& spelling) {
    for (const clang::TemplateArgument& argument : flatten(instance.template_arguments())) {
      if (argument.getKind() == clang::TemplateArgument::Type && isLong(argument.getAsType(), context_)) {
        spelling.learn(read(argument.getAsType(), {.substituted = spelling}));
      }
    }
  }

  void learnSubstitution(const clang::SubstTemplateTypeParmType& parameter, Sugar& sugar) {
    const auto* instance = dyn_cast<clang::ClassTemplateSpecializationDecl>(parameter.getAssociatedDecl());
    const Reached* current = catalog_.current();
    const api::Record* owner = instance != nullptr ? catalog_.find(*instance) : nullptr;
    // A function template's arguments say nothing about its class's parameters.
    const bool isOwn = owner != nullptr && current != nullptr && owner == current->record;
    if (!isOwn) merge(sugar.spelling, sugar.substituted);

    if (owner != nullptr && llvm::isa<clang::ClassTemplateDecl*>(instance->getSpecializedTemplateOrPartial())) {
      const std::size_t count = owner->templateArguments.size();
      const clang::UnsignedOrNone fromEnd = parameter.getPackIndex();
      const std::size_t index = fromEnd ? count - 1 - *fromEnd : parameter.getIndex();
      if (index < count) sugar.spelling.learn(owner->templateArguments[index]);
    }
    // A partial specialisation or a trait took the argument apart, so look for it among all of them.
    if (owner == nullptr && current != nullptr) owner = current->record;
    for (; owner != nullptr; owner = owner->parent) {
      for (const api::Type& argument : owner->templateArguments) {
        sugar.spelling.learn(argument);
        if (!argument.is(Kind::Record)) continue;
        for (const api::Type& inner : argument.record->templateArguments) sugar.spelling.learn(inner);
      }
    }
  }

  api::Type readStructure(const clang::Type& node, const Sugar& sugar) {
    if (node.isVoidType()) return {};
    if (sugar.isVaList && !node.isArrayType()) return readVaList(node);
    if (const auto* builtin = dyn_cast<clang::BuiltinType>(&node)) return readBuiltin(*builtin, sugar.spelling);
    if (const clang::TagDecl* tag = node.getAsTagDecl()) return readTag(*tag, sugar);
    if (const auto* function = dyn_cast<clang::FunctionProtoType>(&node)) {
      api::Type result{
          .kind = Kind::Function, .isNoexcept = function->isNothrow(), .isVariadic = function->isVariadic()};
      result.parts.push_back(read(function->getReturnType(), sugar));
      for (const clang::QualType parameter : function->getParamTypes()) result.parts.push_back(read(parameter, sugar));
      return result;
    }
    if (const auto* array = dyn_cast<clang::ArrayType>(&node)) {
      const auto* sized = dyn_cast<clang::ConstantArrayType>(array);
      api::Type result = compound(Kind::Array, array->getElementType(), sugar);
      result.length = sized != nullptr ? sized->getZExtSize() : 0;
      result.size = result.length * result.target().size;
      return result;
    }
    if (const auto* member = dyn_cast<clang::MemberPointerType>(&node)) {
      api::Type owner = readTag(*member->getMostRecentCXXRecordDecl(), {});
      if (!owner.is(Kind::Record)) return owner;
      api::Type result = compound(Kind::MemberPointer, member->getPointeeType(), sugar);
      result.record = owner.record;
      result.size = sizeOf(node);
      // `int (Pen::*)() const` must be called on a constant receiver too, which its target's `isConst` tells.
      if (const auto* method = member->getPointeeType()->getAs<clang::FunctionProtoType>()) {
        result.parts.front().isConst = method->isConst();
      }
      return result;
    }
    if (node.isPointerType() || node.isReferenceType()) {
      const Kind reference = node.isLValueReferenceType() ? Kind::Reference : Kind::RvalueReference;
      api::Type result = compound(node.isPointerType() ? Kind::Pointer : reference, node.getPointeeType(), sugar);
      result.length = sugar.decayedLength;
      result.size = sizeOf(*context_.VoidPtrTy.getTypePtr());
      return result;
    }
    return withoutCounterpart(node);
  }

  /// Java has a `va_list` by its address. On x86-64 Linux it is an array, which needs no help to become one. On Windows
  /// it is a `char*`, and on Arm a struct whose copy is passed by reference.
  [[nodiscard]] api::Type readVaList(const clang::Type& node) const {
    const bool isPointer = node.isPointerType();
    return {.kind = isPointer ? Kind::Pointer : Kind::Reference,
            .parts = {{.kind = Kind::Opaque, .cpp = isPointer ? "char" : "__builtin_va_list", .written = "va_list"}},
            .size = sizeOf(*context_.VoidPtrTy.getTypePtr())};
  }

  api::Type compound(Kind kind, clang::QualType target, const Sugar& sugar) {
    api::Type result{.kind = kind};
    result.parts.push_back(read(target, sugar));
    return result;
  }

  api::Type readBuiltin(const clang::BuiltinType& type, const LongSpelling& spelling) {
    std::optional<Primitive> primitive = primitiveOf(type);
    if (primitive == Primitive::WChar && context_.getTypeSize(&type) == 16) primitive = Primitive::Char16;
    if (!primitive) return withoutCounterpart(type);
    const bool isUnsigned = type.isUnsignedInteger() && primitive != Primitive::Bool;
    if (isLong(clang::QualType(&type, 0), context_)) {
      primitive = (isUnsigned ? spelling.ofUnsigned : spelling.ofSigned).value_or(*primitive);
    }
    return {.kind = Kind::Primitive, .isUnsigned = isUnsigned, .primitive = *primitive, .size = sizeOf(type)};
  }

  api::Type readTag(const clang::TagDecl& tag, const Sugar& sugar) {
    const clang::QualType type = context_.getCanonicalTagType(&tag);
    if (type->isStdByteType()) {
      return {.kind = Kind::Primitive, .isUnsigned = true, .primitive = Primitive::Int8, .size = 1};
    }
    const bool isFile = !context_.getFILEType().isNull() && context_.hasSameType(type, context_.getFILEType());
    if (isFile || &tag == context_.getVaListTagDecl()) return {.kind = Kind::Opaque};
    if (std::optional<std::string> excess = excessOfScope(tag)) return unsupported(std::move(*excess));
    if (!catalog_.source().name(tag)) {
      return unsupported(
          fmt::format("`{}` cannot be named from outside, as it is or uses a private, local or unnamed type; give it a "
                      "public alias",
                      catalog_.display().type(type).value_or("")));
    }
    if (const auto* enumeration = dyn_cast<clang::EnumDecl>(&tag)) {
      const api::Enum& result = catalog_.enumeration(*enumeration);
      if (result.underlying.is(Kind::Unsupported)) return unsupported(result.underlying.problem);
      return {.kind = Kind::Enum,
              .isUnsigned = result.underlying.isUnsigned,
              .primitive = result.underlying.primitive,
              .enumeration = &result,
              .size = result.underlying.size};
    }
    WrittenArguments written{.substituted = sugar.substituted, .unwritten = sugar.spelling};
    if (sugar.instance != nullptr) written.list = flatten(sugar.instance->template_arguments());
    std::string problem;
    const api::Record* record = catalog_.record(llvm::cast<clang::CXXRecordDecl>(tag), problem, written);
    return record != nullptr ? record->type : unsupported(problem);
  }

  api::Type withoutCounterpart(const clang::Type& type) {
    if (type.isNullPtrType()) return {.kind = Kind::NullPointer, .size = sizeOf(type)};
    return unsupported(fmt::format("`{}` has no Java counterpart; add an overload or wrapper that uses another type",
                                   catalog_.display().type(clang::QualType(&type, 0)).value_or("")));
  }

  static api::Type unsupported(std::string problem) {
    return {.kind = Kind::Unsupported, .problem = std::move(problem)};
  }

  [[nodiscard]] std::uint64_t sizeOf(const clang::Type& type) const {
    return context_.getTypeSizeInChars(&type).getQuantity();
  }

  Catalog& catalog_;
  clang::ASTContext& context_;
};

/// The type that was written for a template argument, or else as its default. It may be null.
clang::QualType spelledArgument(const clang::TemplateDecl& pattern, const WrittenArguments& written,
                                std::size_t index) {
  if (index < written.list.size()) {
    const clang::TemplateArgument& argument = written.list[index];
    return argument.getKind() == clang::TemplateArgument::Type ? argument.getAsType() : clang::QualType();
  }
  const auto& parameters = *llvm::cast<clang::TemplateDecl>(pattern.getMostRecentDecl())->getTemplateParameters();
  const auto* parameter =
      index < parameters.size() ? dyn_cast<clang::TemplateTypeParmDecl>(parameters.getParam(index)) : nullptr;
  if (parameter == nullptr || !parameter->hasDefaultArgument()) return {};
  return parameter->getDefaultArgument().getArgument().getAsType();
}

api::Type readValueArgument(Catalog& catalog, const clang::TemplateArgument& argument) {
  api::Type result{.cpp = catalog.source().argument(argument).value_or(""),
                   .written = catalog.display().argument(argument).value_or("")};
  if (argument.getKind() != clang::TemplateArgument::Integral) {
    result.kind = Kind::Unsupported;
    result.problem = fmt::format("the template argument `{}` is neither a type nor an integer", result.written);
    return result;
  }
  const api::Type type = readType(catalog, argument.getIntegralType());
  result.kind = Kind::Constant;
  result.isUnsigned = type.isUnsigned;
  result.primitive = type.primitive;
  result.enumeration = type.enumeration;
  result.length = bitsOf(argument.getAsIntegral());
  return result;
}

}  // namespace

void LongSpelling::learn(const api::Type& type) {
  if (type.is(Primitive::Int64) || type.is(Primitive::SizeT) || (type.is(Primitive::CLong) && type.size == 8)) {
    auto& spelling = type.isUnsigned ? ofUnsigned : ofSigned;
    if (!spelling) spelling = type.primitive;
  }
  for (const api::Type& part : type.parts) learn(part);
}

api::Type readType(Catalog& catalog, clang::QualType type, const LongSpelling& substituted) {
  if (std::optional<std::string> excess = excessOfType(type)) {
    const auto* alias = type->getAs<clang::TypedefType>();
    return {.kind = Kind::Unsupported,
            .written = alias != nullptr ? alias->getDecl()->getName().str() : "...",
            .problem = std::move(*excess)};
  }
  return TypeReader(catalog).read(type, {.substituted = substituted});
}

std::vector<api::Type> readArguments(Catalog& catalog, const clang::TemplateDecl& pattern,
                                     llvm::ArrayRef<clang::TemplateArgument> arguments,
                                     const WrittenArguments& written) {
  std::vector<api::Type> types;
  LongSpelling earlier = written.unwritten;
  for (const auto& [index, argument] : llvm::enumerate(arguments)) {
    if (argument.getKind() != clang::TemplateArgument::Type) {
      types.push_back(readValueArgument(catalog, argument));
      continue;
    }
    const clang::QualType spelled = spelledArgument(pattern, written, index);
    if (!spelled.isNull() && catalog.context().hasSameType(spelled, argument.getAsType())) {
      types.push_back(readType(catalog, spelled, written.substituted));
    } else {
      // A default, as in `template <class K, class V = K>`, is spelled like the arguments that it is made from.
      types.push_back(TypeReader(catalog).read(argument.getAsType(), {.spelling = earlier}));
    }
    earlier.learn(types.back());
  }
  return types;
}

std::int64_t bitsOf(const llvm::APSInt& value) { return value.extOrTrunc(64).getSExtValue(); }

}  // namespace sunda::read
