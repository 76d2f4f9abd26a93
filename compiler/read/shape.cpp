#include "read/shape.hpp"

#include <clang/AST/ASTContext.h>
#include <clang/AST/DeclTemplate.h>
#include <fmt/format.h>

#include <algorithm>

#include "read/speller.hpp"

namespace sunda::read {
namespace {

using llvm::dyn_cast;

constexpr unsigned maxLevels = 64;
/// Each `*` of an out-parameter nests a conditional in its Java, which multiplies javac's time.
constexpr unsigned maxStars = 6;
/// A chain such as `using B = pair<A, A>; using C = pair<B, B>;` doubles the written-out type at each step.
constexpr unsigned maxParts = 2000;
/// Clang's time to parse a qualified name doubles with each class in it.
constexpr unsigned maxEnclosingClasses = 16;
/// A class file's name holds those of all the enclosing classes, and must fit in 255 bytes.
constexpr std::size_t maxNameLength = 200;
/// javac compares each class's methods with those of all its superclasses.
constexpr unsigned maxInheritance = 48;

std::string past(unsigned limit, std::string_view what, std::string_view fix) {
  return fmt::format("a type that is past the limit of {} {}; {}", limit, what, fix);
}

/// The types that are written inside this one.
llvm::SmallVector<clang::QualType> partsOf(const clang::Type& type) {
  if (const clang::QualType target = type.getPointeeType(); !target.isNull()) return {target};
  if (const auto* array = dyn_cast<clang::ArrayType>(&type)) return {array->getElementType()};
  llvm::SmallVector<clang::QualType> parts;
  if (const auto* function = dyn_cast<clang::FunctionProtoType>(&type)) {
    parts.push_back(function->getReturnType());
    llvm::append_range(parts, function->getParamTypes());
  }
  for (const clang::DeclContext* scope = type.getAsTagDecl(); scope != nullptr; scope = scope->getParent()) {
    const auto* instance = dyn_cast<clang::ClassTemplateSpecializationDecl>(scope);
    if (instance == nullptr) continue;
    for (const clang::TemplateArgument& argument : essentialArguments(*instance)) {
      if (argument.getKind() == clang::TemplateArgument::Type) parts.push_back(argument.getAsType());
    }
  }
  return parts;
}

unsigned starsOf(clang::QualType type) {
  unsigned stars = 0;
  for (; type->isPointerType() && stars <= maxStars; type = type->getPointeeType()) ++stars;
  return stars;
}

unsigned inheritanceOf(const clang::CXXRecordDecl& record, llvm::DenseMap<const clang::Decl*, unsigned>& known) {
  if (const auto found = known.find(&record); found != known.end()) return found->second;
  unsigned levels = 0;
  for (const clang::CXXBaseSpecifier& base : record.bases()) {
    const clang::CXXRecordDecl* next = base.getType()->getAsCXXRecordDecl();
    if (base.getAccessSpecifier() != clang::AS_public || next == nullptr || !next->hasDefinition()) continue;
    if (!isStandard(*next)) levels = std::max(levels, inheritanceOf(*next, known) + 1);
  }
  return known[&record] = levels;
}

}  // namespace

std::optional<std::string> excessOfType(clang::QualType type) {
  constexpr std::string_view fix = "hold it in a struct, and use that";
  llvm::SmallVector<std::pair<clang::QualType, unsigned>> pending{{type, 0}};
  for (unsigned count = 1; !pending.empty(); ++count) {
    const auto [next, level] = pending.pop_back_val();
    if (level > maxLevels) return past(maxLevels, "levels of pointers, arrays, functions and templates", fix);
    if (starsOf(next) > maxStars) return past(maxStars, "pointers in a row", fix);
    if (count > maxParts) return past(maxParts, "parts, with its aliases written out", fix);
    for (const clang::QualType part : partsOf(*next.getCanonicalType())) pending.emplace_back(part, level + 1);
  }
  return std::nullopt;
}

std::optional<std::string> excessOfScope(const clang::TagDecl& tag) {
  unsigned enclosing = 0;
  std::size_t length = tag.getName().size();
  for (const auto* outer = dyn_cast<clang::TagDecl>(tag.getDeclContext()); outer != nullptr;
       outer = dyn_cast<clang::TagDecl>(outer->getDeclContext())) {
    ++enclosing;
    length += outer->getName().size() + 1;
  }
  if (enclosing > maxEnclosingClasses) return past(maxEnclosingClasses, "enclosing classes", "declare it further out");
  if (length <= maxNameLength) return std::nullopt;
  return past(maxNameLength, "bytes in its name and those of the classes around it", "shorten them");
}

std::optional<std::string> excessOfBases(const clang::CXXRecordDecl& definition) {
  llvm::DenseMap<const clang::Decl*, unsigned> known;
  if (inheritanceOf(definition, known) <= maxInheritance) return std::nullopt;
  return past(maxInheritance, "levels of public inheritance", "make one of them private");
}

}  // namespace sunda::read
