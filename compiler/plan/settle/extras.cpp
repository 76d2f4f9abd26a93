// An extra overload is one that JavaCPP would not generate. It must not change what a program that
// was written for JavaCPP means. Beside `pad(long)`, the extra `pad(int)` that comes from
// `pad(int left = 0, int right = 0)` would take the call `pad(1)`, and so it is dropped.

#include <fmt/format.h>

#include <algorithm>
#include <map>
#include <set>

#include "plan/settle/overloads.hpp"
#include "plan/settle/parts.hpp"

namespace sunda::plan {
namespace {

using binding::Class;
using binding::Method;

class Extras {
 public:
  explicit Extras(binding::Binding& binding) : binding_(binding), classes_(binding.classes) {}

  /// Finds the extras that disturb this class's methods, or its superclasses'. Theirs can disturb
  /// its own too.
  void findCapturing(const Class& type) {
    std::map<std::string, std::vector<std::pair<const Class*, const Method*>>> byName;
    for (const Method& method : type.methods) byName[method.name].emplace_back(&type, &method);
    for (const Class* base = classes_.baseOf(type); base != nullptr;
         base = classes_.baseOf(*base)) {
      for (const Method& method : base->methods) {
        const auto namesakes = byName.find(method.name);
        if (!method.isConstructor() && namesakes != byName.end()) {
          namesakes->second.emplace_back(base, &method);
        }
      }
    }
    for (const auto& [name, namesakes] : byName) {
      if (std::ranges::none_of(namesakes, [](const auto& each) { return each.second->isExtra; }))
        continue;
      Overloads usual(classes_);
      for (const auto& [owner, method] : namesakes) {
        // A declared constructor is meant to take calls from the cast.
        const bool yields = !binding_.hasNameTable && isCast(*method);
        if (!method->isExtra && !yields) usual.add(*method);
      }
      for (const auto& [owner, method] : namesakes) {
        const Method* victim = method->isExtra ? usual.disturbedBy(*method) : nullptr;
        if (victim != nullptr && capturing_.insert(method).second) report(*method, *owner, *victim);
      }
    }
  }

  void dropCapturing(Class& type) const {
    std::vector<Method> kept;
    for (Method& method : type.methods) {
      if (!capturing_.contains(&method)) kept.push_back(std::move(method));
    }
    type.methods = std::move(kept);
  }

 private:
  void report(const Method& extra, const Class& owner, const Method& victim) {
    if (!extra.subject) return;
    binding::Subject& subject = binding_[*extra.subject];
    std::erase(subject.java, binding::elementOf(extra, owner.type));
    if (!subject.entry.reason.empty()) return;
    subject.entry.reason = fmt::format(
        "As {}, it would take calls that are meant for {}. Give it another name with `rename` in a "
        "[[rule]] of "
        "sunda.toml.",
        describe(extra.signature()), describe(victim.signature()));
  }

  binding::Binding& binding_;
  const binding::Classes& classes_;
  std::set<const Method*> capturing_;
};

}  // namespace

void dropCapturingExtras(binding::Binding& binding) {
  Extras extras(binding);
  for (const Class& type : binding.classes) extras.findCapturing(type);
  for (Class& type : binding.classes) extras.dropCapturing(type);
}

}  // namespace sunda::plan
