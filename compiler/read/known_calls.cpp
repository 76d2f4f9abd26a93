#include "read/known_calls.hpp"

#include <clang/AST/ASTContext.h>
#include <clang/AST/DeclCXX.h>
#include <clang/Basic/SourceManager.h>

#include "read/speller.hpp"

namespace sunda::read {
namespace {

bool isAmong(llvm::StringRef name, std::initializer_list<llvm::StringRef> names) {
  return llvm::is_contained(names, name);
}

KnownUse useInC(llvm::StringRef name, unsigned index) {
  name.consume_front("__builtin_");
  if (isAmong(name, {"memcpy", "memmove", "memcmp", "memset"})) return {.counts = {2}};
  if (isAmong(name, {"read", "write", "pread", "pwrite", "send", "recv"}) && index == 1) return {.counts = {2}};
  if (isAmong(name, {"fread", "fwrite"}) && index == 0) return {.counts = {1, 2}};
  if (isAmong(name, {"snprintf", "vsnprintf"}) && index == 0) return {.counts = {1}};
  if (name == "strncpy" && index == 0) return {.counts = {2}};
  return {.isText =
              isAmong(name, {"strlen", "wcslen", "strdup", "strrchr", "strcmp", "atoi", "atol", "atof", "puts"}) ||
              (isAmong(name, {"strcpy", "strcat"}) && index == 1)};
}

KnownUse useInCpp(const clang::FunctionDecl& function, unsigned index) {
  const auto* method = llvm::dyn_cast<clang::CXXMethodDecl>(&function);
  const llvm::StringRef owner = method != nullptr ? method->getParent()->getName() : "";
  const llvm::StringRef name = function.getIdentifier() != nullptr ? function.getName() : "";
  const auto typeAt = [&](unsigned place) {
    return place < function.getNumParams() ? function.getParamDecl(place)->getType().getCanonicalType()
                                           : clang::QualType();
  };
  const bool isMaking = llvm::isa<clang::CXXConstructorDecl>(function) || isAmong(name, {"assign", "append", "insert"});
  const bool isString = isAmong(owner, {"basic_string", "basic_string_view"});
  const bool takesRange =
      (isMaking && (isString || isAmong(owner, {"vector", "deque", "list", "set", "unordered_set"}))) ||
      (method == nullptr &&
       isAmong(name, {"accumulate", "copy", "count", "count_if", "fill", "for_each", "inner_product", "iota",
                      "max_element", "min_element", "reduce", "reverse", "sort", "stable_sort", "transform"}));
  if (takesRange && index > 0 && index <= 2 && typeAt(index - 1) == typeAt(index) && (index == 1 || name == "insert")) {
    return {.endsRange = true};
  }
  const clang::QualType next = typeAt(index + 1);
  if (index == 0 && !next.isNull() && next->isIntegerType()) {
    const bool isCounted = (isMaking && isString) || (owner == "basic_ostream" && name == "write") ||
                           (method == nullptr && isAmong(name, {"copy_n", "fill_n"}));
    return isCounted ? KnownUse{.counts = {1}} : KnownUse{};
  }
  const bool isOperator = isString && function.isOverloadedOperator();
  return {.isText = index == 0 && isString && (isMaking || isOperator) && (next.isNull() || !next->isPointerType())};
}

bool isOfCLibrary(const clang::FunctionDecl& function) {
  const clang::SourceManager& sources = function.getASTContext().getSourceManager();
  return function.getBuiltinID() != 0 || (function.isExternC() && sources.isInSystemHeader(function.getLocation()));
}

}  // namespace

bool needsText(const clang::FunctionDecl& function, unsigned index) {
  if (function.getIdentifier() == nullptr || !isOfCLibrary(function)) return false;
  const llvm::StringRef name = function.getName();
  const bool takesOne =
      isAmong(name, {"atof", "atoi", "atol", "atoll", "getenv", "strchr", "strdup", "strlen", "strrchr", "strtod",
                     "strtof", "strtol", "strtoll", "strtoul", "strtoull", "wcslen"});
  const bool takesTwo = isAmong(name, {"strcasecmp", "strcat", "strcmp", "strcoll", "strcpy", "strcspn", "strpbrk",
                                       "strspn", "strstr", "wcscat", "wcscmp", "wcscpy"});
  return (takesOne && index == 0) || (takesTwo && index < 2);
}

KnownUse knownUseOf(const clang::FunctionDecl& function, unsigned index) {
  if (index >= function.getNumParams() || !function.getParamDecl(index)->getType()->isPointerType()) return {};
  const bool isC = isOfCLibrary(function);
  KnownUse use;
  if (isC && function.getIdentifier() != nullptr) use = useInC(function.getName(), index);
  if (!isC && isStandard(function)) use = useInCpp(function, index);
  return llvm::all_of(use.counts, [&](unsigned count) { return count < function.getNumParams(); }) ? use : KnownUse{};
}

}  // namespace sunda::read
