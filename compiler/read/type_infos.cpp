#include "read/type_infos.hpp"

#include <clang/AST/DeclTemplate.h>
#include <clang/AST/Mangle.h>
#include <clang/AST/RecordLayout.h>
#include <clang/AST/VTableBuilder.h>

#include "read/speller.hpp"

namespace sunda::read {
namespace {

using llvm::dyn_cast;

class TypeInfoReader {
 public:
  TypeInfoReader(clang::ASTContext& context, const std::function<bool(std::string_view)>& isDefined)
      : context_(context), isDefined_(isDefined), mangler_(context.createMangleContext()) {}

  api::TypeInfos infos;

  void read(const clang::Decl& declaration) {
    if (const auto* pattern = dyn_cast<clang::ClassTemplateDecl>(&declaration)) {
      if (!pattern->isCanonicalDecl()) return;
      for (const clang::ClassTemplateSpecializationDecl* instance : pattern->specializations()) read(*instance);
    }
    if (!llvm::isa<clang::NamespaceDecl, clang::LinkageSpecDecl, clang::CXXRecordDecl>(declaration) ||
        declaration.isInvalidDecl() || declaration.isTemplated() || isStandard(declaration)) {
      return;
    }
    for (const clang::Decl* member : llvm::cast<clang::DeclContext>(declaration).decls()) read(*member);
    const auto* record = dyn_cast<clang::CXXRecordDecl>(&declaration);
    if (record != nullptr && record->isCompleteDefinition() && isLeftToLibrary(*record)) add(*record);
  }

 private:
  /// For any other class, each object file that needs the `std::type_info` has one.
  [[nodiscard]] bool isLeftToLibrary(const clang::CXXRecordDecl& record) const {
    return record.isDynamicClass() &&
           (record.getTemplateSpecializationKind() == clang::TSK_ExplicitInstantiationDeclaration ||
            context_.getCurrentKeyFunction(&record) != nullptr);
  }

  /// Returns its symbol.
  std::string add(const clang::CXXRecordDecl& record) {
    std::string symbol;
    llvm::raw_string_ostream out(symbol);
    mangler_->mangleCXXRTTI(context_.getCanonicalTagType(&record), out);
    if (record.getNumBases() == 0 || record.isInvalidDecl() || infos.contains(symbol) || isDefined_(symbol)) {
      return symbol;
    }
    std::vector<api::TypeInfoBase>& bases = infos[symbol];
    for (const clang::CXXBaseSpecifier& specifier : record.bases()) {
      const clang::CXXRecordDecl& base = *specifier.getType()->getAsCXXRecordDecl();
      bases.push_back({.symbol = add(base),
                       .offset = offsetOf(record, base, specifier.isVirtual()).getQuantity(),
                       .isVirtual = specifier.isVirtual(),
                       .isPublic = specifier.getAccessSpecifier() == clang::AS_public});
    }
    return symbol;
  }

  clang::CharUnits offsetOf(const clang::CXXRecordDecl& record, const clang::CXXRecordDecl& base, bool isVirtual) {
    if (!isVirtual) return context_.getASTRecordLayout(&record).getBaseClassOffset(&base);
    return llvm::cast<clang::ItaniumVTableContext>(context_.getVTableContext())
        ->getVirtualBaseOffsetOffset(&record, &base);
  }

  clang::ASTContext& context_;
  const std::function<bool(std::string_view)>& isDefined_;
  std::unique_ptr<clang::MangleContext> mangler_;
};

}  // namespace

api::TypeInfos readTypeInfos(clang::ASTContext& context, const std::function<bool(std::string_view)>& isDefined) {
  if (!isDefined || context.getVTableContext()->isMicrosoft()) return {};
  TypeInfoReader reader(context, isDefined);
  for (const clang::Decl* declaration : context.getTranslationUnitDecl()->decls()) reader.read(*declaration);
  return std::move(reader.infos);
}

}  // namespace sunda::read
