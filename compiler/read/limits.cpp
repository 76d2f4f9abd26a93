#include "read/limits.hpp"

#include <clang/AST/ASTContext.h>
#include <fmt/format.h>

#include <algorithm>

#include "read/speller.hpp"

namespace sunda::read {

std::optional<std::string> Limits::admit(const clang::ClassTemplateSpecializationDecl& instance,
                                         const Lineage& lineage) {
  std::string limit;
  if (nestingOf(instance.getASTContext().getCanonicalTagType(&instance)) > maxNesting) {
    limit = fmt::format("{} levels of nested template arguments", maxNesting);
  } else if (lineage.chain > maxChain) {
    limit = fmt::format("{} template instances reached one through another", maxChain);
  } else if (familySizes_[lineage.origin] >= maxFamily) {
    limit = fmt::format("{} template instances reached from a single one", maxFamily);
  } else if (total_ >= maxInstances) {
    limit = fmt::format("{} template instances in all", maxInstances);
  } else {
    ++familySizes_[lineage.origin];
    ++total_;
    return std::nullopt;
  }
  return fmt::format("is past the limit of {}; to bind it, list it under `instantiate` in a [[rule]] of sunda.toml",
                     limit);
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
