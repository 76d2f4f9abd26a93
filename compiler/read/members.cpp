#include "read/members.hpp"

#include <clang/AST/DeclFriend.h>
#include <clang/AST/RecordLayout.h>
#include <clang/Basic/SourceManager.h>

#include "read/functions.hpp"
#include "read/semantics.hpp"
#include "read/types.hpp"
#include "read/variables.hpp"

namespace sunda::read {
namespace {

using llvm::dyn_cast;
using llvm::isa;

/// The unnamed structs and unions that lie between a field and its class.
struct Enclosure {
  std::string name;  ///< `a_`
  std::vector<api::Field::Outer> fields;
  bool isInArray = false;
  std::uint64_t offset = 0;
  bool isConst = false;
};

bool isHiddenFriend(const clang::NamedDecl& function) {
  return !function.isCXXClassMember() && llvm::all_of(function.redecls(), [](const clang::Decl* each) {
    return each->getFriendObjectKind() != clang::Decl::FOK_None;
  });
}

/// Of what the compiler declares, only the `==` that comes with a defaulted `<=>` is read like a written member.
bool isWritten(const clang::Decl& member) {
  const clang::FunctionDecl* function = member.getAsFunction();
  return !member.isImplicit() || (function != nullptr && function->getOverloadedOperator() == clang::OO_EqualEqual);
}

bool haveSameParameters(const clang::FunctionDecl& left, const clang::FunctionDecl& right) {
  return llvm::equal(left.parameters(), right.parameters(), [&](const auto* one, const auto* other) {
    return left.getASTContext().hasSameUnqualifiedType(one->getType(), other->getType());
  });
}

class MemberReader {
 public:
  MemberReader(Catalog& catalog, Templates& templates, const Reached& reached)
      : catalog_(catalog), templates_(templates), definition_(*reached.declaration), record_(*reached.record) {}

  void read() {
    // Reading may make Clang declare implicit members, which would lengthen the list.
    const std::vector<const clang::Decl*> members(definition_.decls_begin(), definition_.decls_end());
    for (const clang::Decl* member : members) {
      if (const auto* alias = dyn_cast<clang::TypedefNameDecl>(member)) catalog_.source().noteAlias(*alias);
    }
    for (const clang::Decl* member : members) readMember(*member);
    readImplicit(defaultConstructor(catalog_.unit(), definition_));
    if (!record_.isTriviallyCopyable) readImplicit(copyAssignment(catalog_.unit(), definition_));
  }

 private:
  void readMember(const clang::Decl& member) {
    if (member.isInvalidDecl()) return;
    if (const auto* field = dyn_cast<clang::FieldDecl>(&member)) {
      readField(*field, {});
    } else if (const auto* friendship = dyn_cast<clang::FriendDecl>(&member)) {
      const clang::NamedDecl* named = friendship->getFriendDecl();
      if (named != nullptr && named->getAsFunction() != nullptr && isHiddenFriend(*named)) {
        const auto* function = dyn_cast<clang::FunctionDecl>(named);
        // `friend void f<>(Box)` grants access to an instance of a template that is declared elsewhere.
        if (function != nullptr && function->getPrimaryTemplate() != nullptr) return;
        templates_.readFunctions(*named, &record_, record_.functions);
      }
    } else if (const auto* introducer = dyn_cast<clang::UsingDecl>(&member)) {
      for (const clang::UsingShadowDecl* shadow : shadowsOf(*introducer)) readNamed(*shadow);
    } else if (const auto* named = dyn_cast<clang::NamedDecl>(&member); named != nullptr && isWritten(member)) {
      readNamed(*named);
    }
  }

  /// `via` is a member, or a using-declaration's import of a base's member.
  void readNamed(const clang::NamedDecl& via) {
    const clang::NamedDecl& target = *via.getUnderlyingDecl();
    if (const clang::FunctionDecl* function = target.getAsFunction()) {
      if (isOffered(via, *function)) templates_.readFunctions(via, nullptr, record_.functions);
      return;
    }
    if (!isPublic(via) || isa<clang::VarTemplateSpecializationDecl>(target)) return;
    if (isa<clang::VarDecl>(target)) {
      readVariable(catalog_, via, record_.staticFields);
    } else if (isa<clang::FieldDecl, clang::IndirectFieldDecl>(target)) {
      api::Field field = describeField(via, llvm::cast<clang::ValueDecl>(target), {});
      field.hasOffset = false;
      record_.fields.push_back(std::move(field));
    } else if (const auto* type = dyn_cast<clang::TypeDecl>(&target)) {
      readTypeDeclaration(catalog_, *type);
    } else if (const auto* pattern = dyn_cast<clang::TemplateDecl>(&via)) {
      templates_.readOther(*pattern);
    }
  }

  bool isOffered(const clang::NamedDecl& via, const clang::FunctionDecl& function) {
    const auto* method = dyn_cast<clang::CXXMethodDecl>(&function);
    if (method == nullptr || !isWritten(*method) || isa<clang::CXXDestructorDecl>(method)) return false;
    const auto* constructor = dyn_cast<clang::CXXConstructorDecl>(method);
    if (constructor == nullptr) return isPublic(via) || (via.getAccess() == clang::AS_protected && method->isVirtual());
    if (constructor->getAccess() == clang::AS_private) return false;
    if (constructor->isTemplated() && !isPublic(*constructor)) return false;

    const auto* shadow = dyn_cast<clang::ConstructorUsingShadowDecl>(&via);
    if (shadow == nullptr || constructor->isTemplated()) return true;
    if (constructor->isCopyOrMoveConstructor() || constructor->isDeleted()) return false;
    const bool isHidden = llvm::any_of(definition_.ctors(), [&](const clang::CXXConstructorDecl* own) {
      return !own->isInheritingConstructor() && haveSameParameters(*own, *constructor);
    });
    if (isHidden || (constructor->param_empty() && definition_.needsImplicitDefaultConstructor())) return false;
    return canInherit(catalog_.unit(), *shadow, *constructor);
  }

  void readImplicit(const clang::CXXMethodDecl* method) {
    if (method == nullptr || !method->isImplicit() || method->getParent() != &definition_) return;
    const auto* constructor = dyn_cast<clang::CXXConstructorDecl>(method);
    if (constructor != nullptr && constructor->isInheritingConstructor()) return;
    api::Function function = readSignature(catalog_, {.function = method, .via = method});
    catalog_.place(function, definition_.getEndLoc());  // After all that the class declares.
    record_.functions.push_back(std::move(function));
  }

  void readField(const clang::FieldDecl& field, const Enclosure& outer) {
    if (!isPublic(field) || field.isUnnamedBitField()) return;
    const clang::ASTContext& context = catalog_.context();
    const std::uint64_t offset = outer.offset + (context.getFieldOffset(&field) / context.getCharWidth());
    const clang::CXXRecordDecl* inner = field.getType()->getBaseElementTypeUnsafe()->getAsCXXRecordDecl();
    if (inner == nullptr || inner->getIdentifier() != nullptr || inner->isLambda() || catalog_.source().name(*inner)) {
      api::Field result = describeField(field, field, outer);
      result.offset = offset;
      result.hasOffset = !field.isBitField() && !field.getType()->isReferenceType() && !outer.isInArray;
      record_.fields.push_back(std::move(result));
      return;
    }

    Enclosure enclosure = outer;
    enclosure.offset = offset;
    enclosure.isConst |= field.getType().isConstQualified();
    if (field.getIdentifier() != nullptr) {
      catalog_.mention(field);
      enclosure.name += field.getName().str() + "_";
      enclosure.fields.push_back({field.getName().str()});
      for (const clang::ArrayType* array = context.getAsArrayType(field.getType()); array != nullptr;
           array = context.getAsArrayType(array->getElementType())) {
        const auto* sized = dyn_cast<clang::ConstantArrayType>(array);
        enclosure.isInArray = true;
        enclosure.fields.back().lengths.push_back(sized != nullptr ? sized->getZExtSize() : 0);
      }
    }
    for (const clang::FieldDecl* member : inner->fields()) readField(*member, enclosure);
  }

  api::Field describeField(const clang::NamedDecl& via, const clang::ValueDecl& field, const Enclosure& outer) {
    api::Field result;
    static_cast<api::Declaration&>(result) = catalog_.describe(via, &field);
    result.parent = &record_;
    result.member = result.name;
    result.outers = outer.fields;
    result.name = outer.name + result.name;
    result.qualifiedName = record_.qualifiedName + "::" + result.name;
    result.type = readType(catalog_, outer.isConst ? field.getType().withConst() : field.getType());
    const auto* direct = dyn_cast<clang::FieldDecl>(&field);
    result.isBitField = direct != nullptr && direct->isBitField();
    return result;
  }

  Catalog& catalog_;
  Templates& templates_;
  const clang::CXXRecordDecl& definition_;
  api::Record& record_;
};

bool needsOwnClass(const clang::TypedefNameDecl& alias) {
  const clang::QualType type = alias.getUnderlyingType();
  return !alias.isCXXClassMember() &&
         (type->isVoidType() || type->isFunctionType() || type->isFunctionPointerType() || type->isMemberPointerType());
}

void readAlias(Catalog& catalog, const clang::TypedefNameDecl& alias) {
  // JavaCPP also has one for `typedef void* X`.
  const bool isHandle = catalog.javacpp != nullptr && !alias.isCXXClassMember() &&
                        alias.getUnderlyingType() == catalog.context().VoidPtrTy;
  const bool isSecondName = catalog.javacpp != nullptr && llvm::isa<clang::TypedefType>(alias.getUnderlyingType());
  if ((needsOwnClass(alias) && !isSecondName) || isHandle) {
    api::Typedef result{catalog.describe(alias), readType(catalog, alias.getUnderlyingType())};
    result.type.alias = result.name;
    catalog.api().typedefs.push_back(std::move(result));
    return;
  }
  const clang::CXXRecordDecl* record = alias.getUnderlyingType()->getAsCXXRecordDecl();
  const auto* owner = dyn_cast<clang::CXXRecordDecl>(alias.getDeclContext());
  // An instance's aliases are mostly plumbing, such as `rebind` and `reverse_iterator`.
  if (owner != nullptr && owner->getTemplateInstantiationPattern() != nullptr) return;
  if (!llvm::isa_and_nonnull<clang::ClassTemplateSpecializationDecl>(record)) return;
  if (!catalog.roots().contains(alias.getLocation())) return;
  const api::Type type = readType(catalog, alias.getUnderlyingType());
  if (type.is(api::Type::Kind::Record)) {
    catalog.find(*record)->isRoot = true;
  } else if (type.is(api::Type::Kind::Unsupported)) {
    catalog.skip(alias, "class", type.problem);
  }
}

}  // namespace

std::vector<const clang::UsingShadowDecl*> shadowsOf(const clang::UsingDecl& introducer) {
  std::vector<const clang::UsingShadowDecl*> shadows(introducer.shadow_begin(), introducer.shadow_end());
  const clang::SourceManager& sources = introducer.getASTContext().getSourceManager();
  const auto placeOf = [](const clang::UsingShadowDecl* shadow) { return shadow->getTargetDecl()->getLocation(); };
  std::erase_if(shadows, [&](const clang::UsingShadowDecl* shadow) { return placeOf(shadow).isInvalid(); });
  llvm::stable_sort(shadows, [&](const auto* left, const auto* right) {
    return sources.isBeforeInTranslationUnit(placeOf(left), placeOf(right));
  });
  return shadows;
}

void readBases(Catalog& catalog, const Reached& reached) {
  const clang::ASTRecordLayout& layout = catalog.context().getASTRecordLayout(reached.declaration);
  for (const clang::CXXBaseSpecifier& base : reached.declaration->bases()) {
    if (base.getAccessSpecifier() != clang::AS_public) continue;
    const clang::CXXRecordDecl* declaration = base.getType()->getAsCXXRecordDecl();
    if (const api::Record* record = catalog.base(base.getType())) {
      const std::uint64_t offset = base.isVirtual() ? 0 : layout.getBaseClassOffset(declaration).getQuantity();
      reached.record->bases.push_back({.record = record, .isVirtual = base.isVirtual(), .offset = offset});
    } else if (const api::Type type = readType(catalog, base.getType()); !type.problem.empty()) {
      catalog.skip(*declaration, "class", type.problem);
    }
  }
}

void readMembers(Catalog& catalog, Templates& templates, const Reached& reached) {
  MemberReader(catalog, templates, reached).read();
}

void readTypeDeclaration(Catalog& catalog, const clang::TypeDecl& declaration) {
  if (const auto* alias = dyn_cast<clang::TypedefNameDecl>(&declaration)) {
    readAlias(catalog, *alias);
    return;
  }
  const auto* tag = dyn_cast<clang::TagDecl>(&declaration);
  if (tag == nullptr || tag->isDependentType() || isStandard(*tag)) return;
  // An unnamed type can only be that of a field or variable, and is read and reported with it.
  if (tag->getIdentifier() == nullptr && !catalog.source().name(*tag)) return;
  const api::Type type = readType(catalog, catalog.context().getCanonicalTagType(tag));
  if (type.is(api::Type::Kind::Unsupported)) catalog.skip(*tag, tag->isEnum() ? "enum" : "class", type.problem);
}

}  // namespace sunda::read
