#pragma once

#include "read/proposals/callables.hpp"

namespace sunda::read {

/// The lists of arguments that are worth trying for a function template, best first. They may not compile.
class Candidates {
 public:
  Candidates(Catalog& catalog, Trials& trials);

  /// From the instances that are bound, the use of callables, and the common types.
  std::vector<Arguments> likely(const clang::FunctionTemplateDecl& pattern);
  /// Each class of the bound headers as the one argument, for a template that takes no common type.
  std::vector<Arguments> classes(const clang::FunctionTemplateDecl& pattern);
  /// For a member of `Vec<float>`, `float` as each argument. Empty unless the class's first is a number.
  [[nodiscard]] Arguments withOwnNumber(const clang::FunctionTemplateDecl& pattern,
                                        const clang::CXXRecordDecl& owner) const;
  /// For the report, so they also fill in numbers and packs.
  std::vector<Arguments> examples(const clang::FunctionTemplateDecl& pattern);

  [[nodiscard]] const CommonTypes& common() const { return common_; }

 private:
  std::vector<Arguments> deduced(const clang::FunctionTemplateDecl& pattern);
  [[nodiscard]] std::vector<Arguments> withCommonTypes(const Arguments& start, llvm::ArrayRef<unsigned> places,
                                                       llvm::ArrayRef<clang::QualType> types) const;

  Catalog& catalog_;
  CommonTypes common_;
  BoundInstances instances_;
  Callables callables_;
  std::vector<clang::QualType> classes_;
};

/// The arguments of the instances that the headers call or specialise. Trials add to those, so ask before any.
std::vector<Arguments> argumentsInUse(const clang::FunctionTemplateDecl& pattern);

}  // namespace sunda::read
