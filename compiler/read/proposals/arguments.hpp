#pragma once

#include <vector>

#include "read/catalog.hpp"

/// Where the arguments to try for a template come from.
namespace sunda::read {

/// By a template's parameters. One that is still open is null.
using Arguments = std::vector<clang::TemplateArgument>;

/// With the defaults of all its declarations.
const clang::TemplateParameterList& parametersOf(const clang::TemplateDecl& pattern);
/// How many parameters there are up to the last that has no default.
unsigned countRequired(const clang::TemplateDecl& pattern);
/// A list for the required parameters. Only those with a plain default are filled in.
Arguments openArguments(const clang::TemplateDecl& pattern);
/// The places that are open and take one type.
std::vector<unsigned> openTypes(const clang::TemplateDecl& pattern, const Arguments& arguments);
/// With `type` for each open type or pack of types, and 1 for each open number. Other places stay open.
Arguments filledWith(const clang::TemplateDecl& pattern, Arguments arguments, clang::QualType type);
bool isComplete(const Arguments& arguments);
clang::TemplateArgumentListInfo asWritten(TranslationUnit& unit, const Arguments& arguments);

/// The types that are tried where nothing suggests others.
class CommonTypes {
 public:
  explicit CommonTypes(TranslationUnit& unit);

  /// `bool`, `uint8_t`, `int`, `int64_t`, `float`, `double` and the string.
  [[nodiscard]] const std::vector<clang::QualType>& all() const { return all_; }
  /// `int`, `double` and the string.
  [[nodiscard]] const std::vector<clang::QualType>& few() const { return few_; }
  /// `std::string`. Null, and in neither list, if the headers do not include it.
  [[nodiscard]] clang::QualType string() const { return string_; }

 private:
  std::vector<clang::QualType> all_;
  std::vector<clang::QualType> few_;
  clang::QualType string_;
};

/// The class template instances that the headers name, to deduce other templates' arguments from.
class BoundInstances {
 public:
  explicit BoundInstances(const Catalog& catalog);

  /// Whether the type is a standard one that depends on a template's parameters, as `const std::vector<T>&` is.
  static bool isStandardInstance(clang::QualType type);
  /// Each way to fill in `start` that turns every type such as `const Step<T>&` into a bound instance.
  [[nodiscard]] std::vector<Arguments> deduce(llvm::ArrayRef<clang::QualType> types, const Arguments& start) const;

 private:
  llvm::DenseMap<const clang::Decl*, std::vector<const clang::ClassTemplateSpecializationDecl*>> byTemplate_;
};

}  // namespace sunda::read
