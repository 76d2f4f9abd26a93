#include "read/oversized.hpp"

#include <fmt/format.h>
#include <llvm/ADT/SetVector.h>

#include "read/bodies.hpp"
#include "read/proposals/trials.hpp"

namespace sunda::read {
namespace {

constexpr std::size_t maxMethods = 200;
/// Instances of the library's functions that one member may call, directly or not.
constexpr std::size_t maxCallees = 250;

std::size_t countMethods(const clang::CXXRecordDecl& record) {
  std::size_t count = 0;
  const auto add = [&](const clang::CXXRecordDecl* each) {
    count += llvm::count_if(each->methods(), [](const clang::CXXMethodDecl* method) { return isPublic(*method); });
    return true;
  };
  add(&record);
  record.forallBases(add);
  return count;
}

}  // namespace

bool isOversized(const Catalog& catalog, const Lineage& lineage) {
  const api::Record* origin = lineage.origin != nullptr ? catalog.find(*lineage.origin) : nullptr;
  const clang::CXXRecordDecl* pattern = origin != nullptr ? lineage.origin->getTemplateInstantiationPattern() : nullptr;
  return pattern != nullptr && origin->isComplete && !catalog.roots().contains(pattern->getLocation()) &&
         countMethods(*lineage.origin->getDefinition()) > maxMethods;
}

/// It instantiates one body at a time, so that it can stop at the limit.
std::optional<std::string> excessOfBody(TranslationUnit& unit, const clang::FunctionDecl& member, std::size_t& spare) {
  // A program can change an object by smaller steps, but may have no other way to a result such as a determinant.
  const auto* method = llvm::dyn_cast<clang::CXXMethodDecl>(&member);
  const bool isQuery = method != nullptr && method->isConst();
  llvm::SetVector<const clang::FunctionDecl*> instances;
  instances.insert(&member);
  for (std::size_t i = 0; i < instances.size(); ++i) {
    const clang::FunctionDecl& each = *instances[i];
    const bool isDue = each.isTemplateInstantiation() && !each.isDefined() && !each.isInvalidDecl();
    Failure failure = isDue ? instantiateBody(unit, each, Callees::Leave) : std::nullopt;
    if (const std::string* message = unit.log().failureOf(each)) failure = *message;
    if (failure) return "it does not compile (" + *failure + "), so C++ cannot call it either";
    if (each.getDefinition() == nullptr) continue;
    for (const clang::Stmt* node : nodesOf(*each.getDefinition())) {
      const clang::FunctionDecl* callee = calleeOf(*node);
      if (callee == nullptr || !callee->isTemplateInstantiation() || isStandard(*callee)) continue;
      if (!instances.insert(callee) || instances.size() <= maxCallees) continue;
      if (!isQuery || spare == 0) {
        return fmt::format(
            "it is past the budget of {} template functions that a member of a large class from outside the bound "
            "headers may call; wrap it in an inline function and bind that",
            maxCallees);
      }
      --spare;
    }
  }
  return std::nullopt;
}

}  // namespace sunda::read
