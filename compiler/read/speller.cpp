#include "read/speller.hpp"

#include <clang/AST/DeclCXX.h>
#include <fmt/format.h>
#include <llvm/ADT/StringExtras.h>

// Prints C++ that means the same type wherever a thunk stands, which Clang's own printer does not promise.
//
//   namespace api {
//   class Pen { struct Impl; public: using Handle = Impl*; };
//   void draw(Pen& pen, Pen::Handle handle);
//   }
//
// The first parameter is printed from the global scope: `::api::Pen&`. `Impl` is private, so it is named through the
// public alias, as `__remove_pointer(::api::Pen::Handle)`. A declarator is built from the inside out, as C++ reads it.
namespace sunda::read {
namespace {

using llvm::dyn_cast;
using llvm::isa;

std::string qualifiersOf(clang::Qualifiers qualifiers) {
  return std::string(qualifiers.hasConst() ? " const" : "") + (qualifiers.hasVolatile() ? " volatile" : "");
}

/// `*` binds more loosely than `[]` and `()`.
std::string around(const std::string& declarator, clang::QualType target) {
  return target->isArrayType() || target->isFunctionType() ? " (" + llvm::StringRef(declarator).ltrim().str() + ")"
                                                           : declarator;
}

/// Applies a built-in trait. Without `__typeof__`, Clang reads one that starts a parameter list as an expression.
std::string transformed(const char* trait, const std::string& type) {
  return fmt::format("__typeof__({}({}))", trait, type);
}

Speller::Text joined(const char* open, const std::vector<Speller::Text>& parts, const char* close) {
  std::string text = open;
  llvm::ListSeparator separator;
  for (const Speller::Text& part : parts) {
    if (!part) return std::nullopt;
    text += llvm::StringRef(separator).str() + *part;
  }
  return text + close;
}

/// C lets a function or variable share a struct's name, as `stat` does.
bool isHidden(const clang::TagDecl& tag) {
  if (tag.getIdentifier() == nullptr) return false;
  return llvm::any_of(tag.getDeclContext()->getRedeclContext()->lookup(tag.getDeclName()), [](const auto* other) {
    return isa<clang::ValueDecl, clang::FunctionTemplateDecl>(other->getUnderlyingDecl());
  });
}

bool isStdString(const clang::TemplateArgument& argument) {
  const auto* instance =
      llvm::dyn_cast_or_null<clang::ClassTemplateSpecializationDecl>(argument.getAsType()->getAsCXXRecordDecl());
  if (instance == nullptr || !instance->isInStdNamespace() || instance->getName() != "basic_string") return false;
  const std::vector<clang::TemplateArgument> arguments = essentialArguments(*instance);
  return arguments.size() == 1 && arguments[0].getAsType()->isCharType();
}

}  // namespace

Speller::Text Speller::declare(clang::QualType type, const std::string& declarator) {
  if (const clang::ArrayType* array = context_.getAsArrayType(type)) {
    const auto* sized = dyn_cast<clang::ConstantArrayType>(array);
    const std::string length = sized != nullptr ? std::to_string(sized->getZExtSize()) : "";
    return declare(array->getElementType(), declarator + "[" + length + "]");
  }
  const std::string qualifiers = qualifiersOf(type.getQualifiers());
  if (type->isPointerType() || type->isReferenceType()) {
    const char* reference = type->isLValueReferenceType() ? "&" : "&&";
    const std::string symbol = type->isPointerType() ? "*" + qualifiers : reference;
    return declare(type->getPointeeType(), around(symbol + declarator, type->getPointeeType()));
  }
  if (const auto* member = type->getAs<clang::MemberPointerType>()) {
    const Text owner = tagName(*member->getMostRecentCXXRecordDecl());
    if (!owner) return std::nullopt;
    const clang::QualType target = member->getPointeeType();
    // Without parentheses, `::A ::B::*` would be read as one name.
    const std::string pointer = *owner + "::*" + qualifiers + declarator;
    return declare(target, " (" + pointer + ")");
  }
  if (const auto* function = type->getAs<clang::FunctionProtoType>()) return declareFunction(*function, declarator);

  const Text text = leaf(*type);
  if (!text) return std::nullopt;
  return (qualifiers.empty() ? "" : qualifiers.substr(1) + " ") + *text + declarator;
}

Speller::Text Speller::declareFunction(const clang::FunctionProtoType& function, const std::string& declarator) {
  std::vector<std::string> parameters;
  for (const clang::QualType parameter : function.getParamTypes()) {
    Text text = type(parameter);
    if (!text) return std::nullopt;
    parameters.push_back(std::move(*text));
  }
  if (function.isVariadic()) parameters.emplace_back("...");
  std::string text = declarator + "(" + llvm::join(parameters, ", ") + ")" + qualifiersOf(function.getMethodQuals());
  if (function.getRefQualifier() != clang::RQ_None) text += function.getRefQualifier() == clang::RQ_LValue ? "&" : "&&";
  if (function.isNothrow()) text += " noexcept";
  return declare(function.getReturnType().getCanonicalType(), text);
}

Speller::Text Speller::leaf(const clang::Type& type) {
  const bool isSource = style_ == Style::Source;
  if (const clang::TagDecl* tag = type.getAsTagDecl()) {
    if (tag == context_.getVaListTagDecl())
      return isSource ? transformed("__remove_extent", "__builtin_va_list") : "va_list";
    Text text = tagName(*tag);
    if (text && isSource && &namer(*tag) == tag && isHidden(*tag)) return tag->getKindName().str() + " " + *text;
    return text;
  }
  if (isSource && type.isNullPtrType()) return "decltype(nullptr)";
  if (isSource && (type.isDependentType() || type.isUndeducedType() || type.containsErrors())) return std::nullopt;
  return clang::QualType(&type, 0).getAsString(writtenPolicy(context_));
}

Speller::Text Speller::simpleType(clang::QualType type) {
  const Text text = this->type(type);
  if (!text) return std::nullopt;
  const clang::TagDecl* tag = type->getAsTagDecl();
  const bool isOneWord = type->isBuiltinType() && text->find(' ') == std::string::npos;
  const bool isName = tag != nullptr && !type.hasQualifiers() && !isHidden(*tag);
  return isOneWord || isName ? *text : "__typeof__(" + *text + ")";
}

Speller::Text Speller::prefix(const clang::DeclContext& scope, clang::DeclarationName member) {
  const bool isSource = style_ == Style::Source;
  if (scope.isTranslationUnit()) return isSource ? "::" : "";
  if (const auto* space = dyn_cast<clang::NamespaceDecl>(&scope)) {
    const bool isNeeded = !space->isInline() || (isSource && !space->isRedundantInlineQualifierFor(member));
    if (space->isAnonymousNamespace() || !isNeeded) return prefix(*scope.getParent(), member);
    const Text outer = prefix(*scope.getParent(), space->getDeclName());
    return outer ? Text(*outer + space->getName().str() + "::") : std::nullopt;
  }
  if (scope.isFunctionOrMethod()) return isSource ? std::nullopt : Text("");
  const auto* tag = dyn_cast<clang::TagDecl>(&scope);
  const auto* record = dyn_cast<clang::RecordDecl>(&scope);
  if (tag == nullptr || scope.isTransparentContext() || (record != nullptr && record->isAnonymousStructOrUnion())) {
    return prefix(*scope.getParent(), member);
  }
  const Text text = tagName(*tag);
  if (!text) return std::nullopt;
  // A built-in trait cannot stand before `::`.
  const auto* alias = dyn_cast<clang::TypedefNameDecl>(&namer(*tag));
  if (isSource && alias != nullptr && alias->getUnderlyingType()->isPointerType()) return std::nullopt;
  if (isSource && alias != nullptr && alias->getUnderlyingType().hasQualifiers()) {
    return name(*alias).value_or("") + "::";
  }
  return *text + "::";
}

Speller::Text Speller::name(const clang::NamedDecl& declaration) {
  if (const auto* tag = dyn_cast<clang::TagDecl>(&declaration)) return tagName(*tag);
  if (style_ == Style::Source && !isPublic(declaration)) return std::nullopt;
  const Text scope = prefix(*declaration.getDeclContext(), declaration.getDeclName());
  if (!scope) return std::nullopt;
  const auto* instance = dyn_cast<clang::VarTemplateSpecializationDecl>(&declaration);
  const Text list = instance != nullptr ? arguments(flatten(instance->getTemplateArgs().asArray())) : "";
  return list ? Text(*scope + declaration.getNameAsString() + *list) : std::nullopt;
}

Speller::Text Speller::tagName(const clang::TagDecl& tag) {
  const clang::Decl* key = tag.getCanonicalDecl();
  if (const auto known = tags_.find(key); known != tags_.end()) return known->second.text;
  // An alias may be a member of the very class that it would name.
  if (!resolving_.insert(key).second) return std::nullopt;
  Text text = ownName(tag);
  if (text) {
    tags_[key] = {.text = *text, .namer = tag.getTypedefNameForAnonDecl()};
  } else {
    text = aliasName(tag);
  }
  resolving_.erase(key);
  return text;
}

Speller::Text Speller::ownName(const clang::TagDecl& tag) {
  if (const clang::TypedefNameDecl* alias = tag.getTypedefNameForAnonDecl()) return name(*alias);
  const bool isSource = style_ == Style::Source;
  const auto* instance = dyn_cast<clang::ClassTemplateSpecializationDecl>(&tag);
  const clang::Decl* accessed = tag.getCanonicalDecl();
  if (instance != nullptr) accessed = instance->getSpecializedTemplate();
  if (isSource && (tag.getIdentifier() == nullptr || !isPublic(*accessed))) return std::nullopt;

  const Text scope = prefix(*tag.getDeclContext(), tag.getDeclName());
  const Text list = instance != nullptr ? arguments(essentialArguments(*instance)) : "";
  if (!scope || !list) return std::nullopt;
  return *scope + (tag.getIdentifier() != nullptr ? tag.getName().str() : "(unnamed)") + *list;
}

Speller::Text Speller::aliasName(const clang::TagDecl& tag) {
  for (const clang::TypedefNameDecl* alias : aliases_.lookup(tag.getCanonicalDecl())) {
    Text text = name(*alias);
    if (!text) continue;
    clang::QualType aliased = alias->getUnderlyingType();
    if (aliased->isPointerType()) {
      text = transformed("__remove_pointer", *text);
      aliased = aliased->getPointeeType();
    }
    if (aliased.hasQualifiers()) text = transformed("__remove_cv", *text);
    tags_[tag.getCanonicalDecl()] = {.text = *text, .namer = alias};
    return text;
  }
  const auto* enumeration = dyn_cast<clang::EnumDecl>(&tag);
  if (enumeration == nullptr || tag.getIdentifier() != nullptr || enumeration->enumerators().empty()) {
    return std::nullopt;
  }
  const Text first = name(**enumeration->enumerator_begin());
  return first && isPublic(tag) ? Text("decltype(" + *first + ")") : std::nullopt;
}

void Speller::noteAlias(const clang::TypedefNameDecl& alias) {
  const clang::QualType aliased = alias.getUnderlyingType();
  const clang::TagDecl* tag = (aliased->isPointerType() ? aliased->getPointeeType() : aliased)->getAsTagDecl();
  if (tag == nullptr || !isPublic(alias) || alias.isTemplated() || tags_.contains(tag->getCanonicalDecl())) return;
  auto& known = aliases_[tag->getCanonicalDecl()];
  if (llvm::is_contained(known, &alias)) return;
  // An alias of the type itself is a better name than one of a pointer to it.
  known.insert(llvm::find_if(known,
                             [&](const clang::TypedefNameDecl* other) {
                               return !aliased->isPointerType() && other->getUnderlyingType()->isPointerType();
                             }),
               &alias);
}

const clang::NamedDecl& Speller::namer(const clang::TagDecl& tag) {
  tagName(tag);
  const auto known = tags_.find(tag.getCanonicalDecl());
  if (known == tags_.end() || known->second.namer == nullptr) return tag;
  return *known->second.namer;
}

Speller::Text Speller::arguments(llvm::ArrayRef<clang::TemplateArgument> arguments) {
  std::vector<Text> texts;
  for (const clang::TemplateArgument& each : arguments) {
    // Failures are not cached, so going on after one could take exponential time.
    if (!texts.emplace_back(argument(each))) return std::nullopt;
  }
  return joined("<", texts, ">");
}

Speller::Text Speller::argument(const clang::TemplateArgument& argument) {
  switch (argument.getKind()) {
    case clang::TemplateArgument::Type:
      if (style_ == Style::Display && isStdString(argument)) {
        return argument.getAsType().isConstQualified() ? "const std::string" : "std::string";
      }
      return type(argument.getAsType());
    case clang::TemplateArgument::Integral: return integer(argument.getAsIntegral(), argument.getIntegralType());
    case clang::TemplateArgument::NullPtr: return converted("nullptr", argument.getNullPtrType());
    case clang::TemplateArgument::StructuralValue:
      return value(argument.getAsStructuralValue(), argument.getStructuralValueType());
    case clang::TemplateArgument::Template:
      if (const clang::TemplateDecl* pattern = argument.getAsTemplate().getAsTemplateDecl()) return name(*pattern);
      return unspeakable();
    case clang::TemplateArgument::Declaration: {
      const clang::ValueDecl& named = *argument.getAsDecl();
      if (const auto* object = dyn_cast<clang::TemplateParamObjectDecl>(&named)) {
        const Text owner = simpleType(object->getType().getUnqualifiedType());
        const Text members = value(object->getValue(), object->getType());
        return owner && members ? Text(*owner + *members) : std::nullopt;
      }
      const Text text = name(named);
      const bool isItself = argument.getParamTypeForDecl()->isReferenceType() || named.getType()->isArrayType();
      return text && !isItself ? Text("&" + *text) : text;
    }
    default: return unspeakable();
  }
}

Speller::Text Speller::value(const clang::APValue& constant, clang::QualType type) {
  if (constant.isInt()) return integer(constant.getInt(), type);
  if (constant.isFloat() && constant.getFloat().isFinite()) {
    llvm::SmallString<32> digits;
    constant.getFloat().toString(digits, /*FormatPrecision=*/0, /*FormatMaxPadding=*/0);
    return converted(digits.str().str() + (type->isSpecificBuiltinType(clang::BuiltinType::LongDouble) ? "L" : ""),
                     type);
  }
  std::vector<Text> parts;
  if (constant.isArray()) {
    const clang::QualType element = context_.getAsArrayType(type)->getElementType();
    for (unsigned index = 0; index < constant.getArrayInitializedElts(); ++index) {
      parts.push_back(value(constant.getArrayInitializedElt(index), element));
    }
  } else if (constant.isStruct() && constant.getStructNumBases() == 0 &&
             (style_ == Style::Display || type->getAsCXXRecordDecl()->isAggregate())) {
    for (const clang::FieldDecl* field : type->getAsCXXRecordDecl()->fields()) {
      parts.push_back(value(constant.getStructField(field->getFieldIndex()), field->getType()));
    }
  } else {
    return unspeakable();
  }
  return joined("{", parts, "}");
}

Speller::Text Speller::converted(const std::string& literal, clang::QualType type) {
  if (style_ == Style::Display) return literal;
  const Text target = this->type(type.getUnqualifiedType());
  return target ? Text(fmt::format("static_cast<{}>({})", *target, literal)) : std::nullopt;
}

Speller::Text Speller::integer(const llvm::APSInt& value, clang::QualType type) {
  if (type->isBooleanType()) return value.isZero() ? "false" : "true";
  std::string digits = llvm::toString(value, 10);
  if (style_ == Style::Display) {
    if (const clang::EnumDecl* enumeration = type->getAsEnumDecl()) {
      for (const clang::EnumConstantDecl* enumerator : enumeration->enumerators()) {
        if (llvm::APSInt::isSameValue(enumerator->getInitVal(), value)) return name(*enumerator);
      }
    }
    return digits;
  }
  if (type->isSpecificBuiltinType(clang::BuiltinType::Int) && !value.isMinSignedValue()) return digits;
  // The cast gives an `auto` parameter its type, and brings the largest and smallest values into range.
  if (value.isUnsigned() ? value.getActiveBits() > 63 : value.getSignificantBits() > 63) digits += "ULL";
  return converted(digits, type);
}

std::vector<clang::TemplateArgument> flatten(llvm::ArrayRef<clang::TemplateArgument> arguments) {
  std::vector<clang::TemplateArgument> flat;
  for (const clang::TemplateArgument& argument : arguments) {
    if (argument.getKind() == clang::TemplateArgument::Pack) {
      llvm::append_range(flat, flatten(argument.pack_elements()));
    } else {
      flat.push_back(argument);
    }
  }
  return flat;
}

std::vector<clang::TemplateArgument> essentialArguments(const clang::ClassTemplateSpecializationDecl& instance) {
  const llvm::ArrayRef<clang::TemplateArgument> all = instance.getTemplateArgs().asArray();
  const clang::TemplateParameterList& parameters =
      *instance.getSpecializedTemplate()->getMostRecentDecl()->getTemplateParameters();
  std::size_t count = all.size();
  for (; count > 0 && count <= parameters.size(); --count) {
    const clang::TemplateArgument& last = all[count - 1];
    const bool isEmptyPack = last.getKind() == clang::TemplateArgument::Pack && last.pack_size() == 0;
    if (!isEmptyPack &&
        !clang::isSubstitutedDefaultArgument(instance.getASTContext(), last, parameters.getParam(count - 1), all,
                                             parameters.getDepth())) {
      break;
    }
  }
  return flatten(all.take_front(count));
}

bool isStandard(const clang::Decl& declaration) {
  const auto* outermost = dyn_cast<clang::NamespaceDecl>(&declaration);
  for (const clang::DeclContext* scope = declaration.getDeclContext(); scope != nullptr; scope = scope->getParent()) {
    if (const auto* space = dyn_cast<clang::NamespaceDecl>(scope)) outermost = space;
  }
  if (outermost == nullptr) return false;
  const llvm::StringRef name = outermost->getName();
  return name == "std" || name.starts_with("__gnu_") || name == "__cxxabiv1" || name == "__pstl";
}

bool isPublic(const clang::Decl& declaration) {
  return declaration.getAccess() == clang::AS_public || declaration.getAccess() == clang::AS_none;
}

clang::PrintingPolicy writtenPolicy(const clang::ASTContext& context) {
  clang::PrintingPolicy policy(context.getLangOpts());
  policy.AnonymousTagLocations = false;
  policy.SuppressUnwrittenScope = true;
  return policy;
}

}  // namespace sunda::read
