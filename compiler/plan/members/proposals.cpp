// Beside `void pour(double)`, the instances of `template <class T> void pour(T)` may add
// `pour(String)`. They may not add `pour(int)`, since the call `pour(1)` already has a meaning.

#include "plan/members/proposals.hpp"

#include <fmt/format.h>

#include <algorithm>
#include <map>

#include "plan/settle/overloads.hpp"

namespace sunda::plan {
namespace {

using binding::Class;
using binding::Method;

class Subordinator {
 public:
  Subordinator(binding::Binding& binding, const std::set<binding::SubjectId>& proposals)
      : binding_(binding), proposals_(proposals) {
    for (const Class& type : binding.classes) {
      for (const Method& method : type.methods) {
        if (isProposed(method)) declared_[method.name];
      }
    }
    for (const Class& type : binding.classes) {
      for (const Method& method : type.methods) {
        const auto namesakes = declared_.find(method.name);
        if (namesakes == declared_.end() || isProposed(method)) continue;
        // The pointer cast takes any object, but C++ would call the constructor.
        if (!method.subject && method.signature() == binding::castConstructor().signature())
          continue;
        // Only the signature counts here, and an extra overload has its calls to keep as well.
        namesakes->second.emplace_back(&type, Method{.kind = method.kind,
                                                     .name = method.name,
                                                     .result = method.result,
                                                     .parameters = method.parameters,
                                                     .subject = method.subject});
      }
    }
  }

  void subordinate(Class& type) {
    std::erase_if(type.methods, [&](const Method& method) {
      const Method* rival = isProposed(method) ? rivalOf(method, type) : nullptr;
      if (rival != nullptr) report(method, *rival);
      return rival != nullptr;
    });
    for (Method& method : type.methods) method.isExtra |= isProposed(method);
  }

 private:
  [[nodiscard]] bool isProposed(const Method& method) const {
    return method.subject && proposals_.contains(*method.subject);
  }

  /// A declared method of this class, a superclass or a subclass that the proposed one would harm.
  [[nodiscard]] const Method* rivalOf(const Method& proposed, const Class& type) const {
    const binding::Classes& classes = binding_.classes;
    Overloads visible(classes);
    for (const auto& [owner, method] : declared_.at(proposed.name)) {
      if (owner != &type && method.isConstructor()) continue;
      const bool isVisible = classes.isAssignable(type.type, owner->type);
      if (!isVisible && !classes.isAssignable(owner->type, type.type)) continue;
      const bool canOverride = !isVisible && method.kind == proposed.kind &&
                               classes.isAssignable(method.result, proposed.result);
      if (method.signature() == proposed.signature() && !canOverride) return &method;
      if (isVisible) visible.add(method);
    }
    return visible.disturbedBy(proposed);
  }

  void report(const Method& proposed, const Method& rival) {
    binding_.leaveOut(
        proposed.subject,
        fmt::format("No rule asks for this instance, and as {} it would take calls that are meant "
                    "for {}. To bind it, give its template `instantiate` and `rename` in a "
                    "[[rule]] of sunda.toml.",
                    describe(proposed.signature()), describe(rival.signature())));
  }

  binding::Binding& binding_;
  const std::set<binding::SubjectId>& proposals_;
  /// By each name that a proposed method has.
  std::map<std::string, std::vector<std::pair<const Class*, Method>>> declared_;
};

}  // namespace

void subordinateProposals(binding::Binding& binding,
                          const std::set<binding::SubjectId>& proposals) {
  if (proposals.empty()) return;
  Subordinator subordinator(binding, proposals);
  for (Class& type : binding.classes) subordinator.subordinate(type);
}

}  // namespace sunda::plan
