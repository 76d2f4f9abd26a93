#include "plan/targets/platforms.hpp"

#include <llvm/ADT/StringRef.h>

#include "binding/java/steps.hpp"
#include "binding/words.hpp"
#include "plan/phases.hpp"

namespace sunda::plan {
namespace {

constexpr java::RuntimeClass kPlatforms{"Platforms"};
/// Each takes what is missing, and then the platforms that have it.
constexpr java::Step kUnsupported{kPlatforms, "unsupported"};
constexpr java::Step kRequireFields{kPlatforms, "requireFields"};

}  // namespace

TargetSet without(TargetSet targets, const TargetSet& others) {
  for (const std::size_t other : others) targets.erase(other);
  return targets;
}

Platforms::Platforms(std::span<const std::string> names) : names_(names) {
  for (std::size_t i = 0; i < names.size(); ++i) all_.insert(i);
}

std::vector<std::string> Platforms::namesOf(const TargetSet& targets) const {
  return binding::mapped(targets, [&](std::size_t target) { return names_[target]; });
}

std::vector<std::string> Platforms::namesUnless(const TargetSet& targets,
                                                const TargetSet& around) const {
  return namesOf(targets == around ? TargetSet() : targets);
}

java::Expr Platforms::isOneOf(const TargetSet& targets) const {
  std::optional<java::Expr> condition;
  for (const std::string& name : namesOf(targets)) {
    const java::Expr isIt =
        java::typeName(kPlatforms).field("ON" + llvm::StringRef(suffixOf(name)).upper());
    condition = condition ? java::binary(*condition, java::Operator::Or, isIt) : isIt;
  }
  return condition.value_or(java::boolean(false));
}

java::Statement Platforms::refuse(const std::string& what, const TargetSet& having) const {
  return java::throwing(kUnsupported.apply(arguments(what, having)));
}

java::Expr Platforms::requireForFields(const std::string& what, const TargetSet& having) const {
  return kRequireFields.apply(arguments(what, having));
}

std::vector<java::Expr> Platforms::arguments(const std::string& what,
                                             const TargetSet& having) const {
  std::vector<java::Expr> all{java::text(what)};
  binding::append(all, binding::mapped(namesOf(having), java::text));
  return all;
}

}  // namespace sunda::plan
