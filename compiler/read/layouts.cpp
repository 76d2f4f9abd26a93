#include "read/layouts.hpp"

#include <clang/AST/DeclTemplate.h>
#include <clang/AST/RecordLayout.h>
#include <clang/Basic/SourceManager.h>
#include <llvm/Support/Path.h>

namespace sunda::read {
namespace {

using llvm::dyn_cast;

class LayoutReader {
 public:
  LayoutReader(clang::ASTContext& context, const Roots& roots, const std::function<bool(std::string_view)>& isSkipped)
      : context_(context), roots_(roots), isSkipped_(isSkipped) {}

  api::Layouts layouts;

  /// `scope` is as debug information has it, and `ruleScope` as rules do.
  void readScope(const clang::DeclContext& declarations, const std::string& scope, const std::string& ruleScope) {
    for (const clang::Decl* declaration : declarations.decls()) {
      if (const auto* linkage = dyn_cast<clang::LinkageSpecDecl>(declaration)) {
        readScope(*linkage, scope, ruleScope);
      } else if (const auto* space = dyn_cast<clang::NamespaceDecl>(declaration)) {
        const std::string name = space->getName().str() + "::";
        readScope(*space, scope + name, space->isInline() ? ruleScope : ruleScope + name);
      } else if (const auto* type = dyn_cast<clang::TagDecl>(declaration); type != nullptr && isComparable(*type)) {
        const clang::TypedefNameDecl* alias = type->getTypedefNameForAnonDecl();
        const std::string name = (alias != nullptr ? alias->getName() : type->getName()).str();
        if (name.empty() || (isSkipped_ && isSkipped_(ruleScope + name))) continue;
        layouts[scope + name] = layoutOf(*type);
        readScope(*type, scope + name + "::", ruleScope + name + "::");
      }
    }
  }

 private:
  /// A type that is defined outside its scope would get the wrong name here.
  [[nodiscard]] bool isComparable(const clang::TagDecl& type) const {
    return type.isCompleteDefinition() && !type.isInvalidDecl() && !type.isDependentType() && !type.isOutOfLine() &&
           !llvm::isa<clang::ClassTemplateSpecializationDecl>(type) && roots_.contains(type.getLocation());
  }

  [[nodiscard]] api::Layout layoutOf(const clang::TagDecl& type) const {
    const clang::PresumedLoc place = context_.getSourceManager().getPresumedLoc(type.getLocation());
    api::Layout layout{.file = llvm::sys::path::filename(place.getFilename()).str(),
                       .size = static_cast<std::uint64_t>(
                           context_.getTypeSizeInChars(context_.getCanonicalTagType(&type)).getQuantity())};
    if (const auto* record = dyn_cast<clang::RecordDecl>(&type)) {
      for (const clang::FieldDecl* field : record->fields()) {
        if (field->isBitField() || field->getName().empty()) continue;
        layout.offsets[field->getName().str()] = context_.getFieldOffset(field) / context_.getCharWidth();
      }
    }
    return layout;
  }

  clang::ASTContext& context_;
  const Roots& roots_;
  const std::function<bool(std::string_view)>& isSkipped_;
};

}  // namespace

api::Layouts readLayouts(clang::ASTContext& context, const Roots& roots,
                         const std::function<bool(std::string_view)>& isSkipped) {
  LayoutReader reader(context, roots, isSkipped);
  reader.readScope(*context.getTranslationUnitDecl(), "", "");
  return std::move(reader.layouts);
}

}  // namespace sunda::read
