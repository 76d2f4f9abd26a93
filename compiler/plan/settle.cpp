#include <fmt/format.h>

#include <algorithm>
#include <map>
#include <numeric>
#include <set>
#include <unordered_map>
#include <utility>

#include "binding/text.hpp"
#include "plan/class_index.hpp"
#include "plan/java_names.hpp"
#include "plan/plan.hpp"

namespace sunda::plan {
namespace {

using binding::Class;
using binding::Method;
using Status = api::Verdict::Status;
using Signatures = std::unordered_map<std::string, const Method*>;

class Settler {
 public:
  explicit Settler(binding::Binding& binding) : binding_(binding), classes_(binding) {}

  void settle(Class& type) {
    if (settled_.contains(&type)) return;
    if (type.base != nullptr) settle(*classes_.find(type.base->marker()));
    Signatures& signatures = settled_[&type];
    if (!type.isInterface) settleMethods(type);
    for (const Method& method : type.methods) signatures[signatureOf(method)] = &method;
    settleConstants(type);
    for (binding::Upcall& upcall : type.upcalls) settleUpcall(upcall, type);
    std::erase_if(type.initializer,
                  [&](const std::string& line) { return worst(binding::slotsIn({line})) != nullptr; });
  }

  void reportLostCapabilities() {
    for (binding::Capability& capability : binding_.capabilities) {
      if (const api::Verdict* failure = worst(capability.needs)) {
        capability.entry.reason += failure->reason;
        binding_.add(capability.entry);
      }
    }
  }

 private:
  /// The verdict that keeps these slots from existing, or null. Failing to compile is worse than failing to link.
  [[nodiscard]] const api::Verdict* worst(const std::vector<binding::SlotId>& slots) const {
    const api::Verdict* found = nullptr;
    for (const binding::SlotId slot : slots) {
      for (const binding::Cell& cell : binding_[slot].cells) {
        const auto* thunk = std::get_if<binding::ThunkId>(&cell);
        if (thunk == nullptr) continue;
        const api::Verdict& verdict = binding_.verdict(*thunk);
        if (verdict.status == Status::DoesNotCompile) return &verdict;
        if (verdict.status == Status::DoesNotLink && found == nullptr) found = &verdict;
      }
    }
    return found;
  }

  [[nodiscard]] const api::Verdict* worst(const Method& method) const {
    std::vector<binding::SlotId> slots = binding::slotsIn(method.body);
    slots.insert(slots.end(), method.needs.begin(), method.needs.end());
    return worst(slots);
  }

  void leaveOut(std::optional<binding::SubjectId> subject, const std::string& reason) {
    if (subject && binding_[*subject].entry.reason.empty()) binding_[*subject].entry.reason = reason;
  }

  [[nodiscard]] const Method* inherited(const Class* type, const std::string& signature) const {
    for (; type != nullptr; type = type->base) {
      const Signatures& signatures = settled_.at(type);
      if (const auto found = signatures.find(signature); found != signatures.end()) return found->second;
    }
    return nullptr;
  }

  /// C++ lets a method hide one of another kind or result. Java does not, so such a method gets an underscore.
  void fitInherited(Method& method, const Class& type) const {
    while (method.kind != Method::Kind::Constructor) {
      const std::string signature = signatureOf(method);
      const bool isBuiltIn = isObjectMethod(signature) || (&type != binding_.global && isPointerMethod(signature));
      const Method* hidden = inherited(type.base, signature);
      const bool fits =
          hidden == nullptr || (hidden->kind == method.kind && classes_.isAssignable(method.result, hidden->result));
      if (fits && (!isBuiltIn || method.overridesInherited)) {
        if (hidden != nullptr && !hidden->isProtected) method.isProtected = false;
        return;
      }
      method.name.insert(0, "_");
    }
  }

  /// A class cannot implement a generic interface with other arguments than its superclass does.
  static bool inheritsInterface(const Class& type, const std::string& interface) {
    const auto isSame = [raw = interface.substr(0, interface.find('<'))](const std::string& other) {
      return other.starts_with(raw);
    };
    for (const Class* base = &type; base != nullptr; base = base->base) {
      if (std::ranges::any_of(base->interfaces, isSame)) return true;
    }
    return false;
  }

  /// Records that another declaration has this method's signature.
  void yield(const Method& method, const Method& holder, bool isDefined, const Class& type) {
    if (!method.subject) return;
    binding::Subject& subject = binding_[*method.subject];
    std::string other = "a member that every class has";
    if (holder.subject) {
      const binding::Subject& winner = binding_[*holder.subject];
      if (isDefined && !subject.operation.empty() && subject.operation == winner.operation) {
        subject.java.push_back(describe(holder, type));
        subject.twin = winner.entry.signature;
        return;
      }
      const api::ReportEntry& entry = winner.entry;
      other = fmt::format("'{}' at {}", entry.signature.empty() ? entry.name : entry.signature, entry.location);
    }
    leaveOut(method.subject, fmt::format("Its Java signature, {}, belongs to {}. Give one of them another name with "
                                         "`rename` in a [[rule]] of sunda.toml.",
                                         describe(method, type), other));
  }

  void settleMethods(Class& type) {
    std::vector<Method>& methods = type.methods;
    std::vector<std::size_t> byRank(methods.size());
    std::iota(byRank.begin(), byRank.end(), 0);
    std::ranges::stable_sort(byRank, {}, [&](std::size_t i) { return methods[i].rank; });

    Signatures holders;
    std::set<std::string> defined;
    std::vector<bool> survives(methods.size());
    for (const std::size_t i : byRank) {
      Method& method = methods[i];
      const api::Verdict* failure = worst(method);
      if (failure != nullptr) leaveOut(method.subject, "It " + failure->reason);
      if (failure != nullptr && failure->status == Status::DoesNotCompile) continue;
      fitInherited(method, type);
      // A method that does not link still holds its signature: what Java means must not depend on the libraries.
      const std::string signature = signatureOf(method);
      const Method* holder = holders.emplace(signature, &method).first->second;
      if (holder != &method && (holder->subject != method.subject || defined.contains(signature))) {
        if (holder->subject != method.subject) yield(method, *holder, defined.contains(signature), type);
      } else if (failure == nullptr) {
        defined.insert(signature);
        survives[i] = true;
      }
    }

    std::vector<Method> survivors;
    for (std::size_t i = 0; i < methods.size(); ++i) {
      if (!survives[i]) continue;
      Method& method = survivors.emplace_back(std::move(methods[i]));
      if (const auto critical = std::exchange(method.criticalBody, {}); critical && binding_.isCritical(critical->slot))
        method.body = critical->lines;
      if (!method.implements.empty() && !inheritsInterface(type, method.implements))
        type.interfaces.push_back(method.implements);
      if (method.subject) binding_[*method.subject].java.push_back(describe(method, type));
    }
    methods = std::move(survivors);
  }

  void settleConstants(Class& type) {
    std::set<std::string> names;
    std::erase_if(type.constants, [&](const binding::Constant& constant) {
      if (worst(constant.needs) != nullptr) return true;
      const bool isNew = names.insert(constant.name).second;
      if (!isNew) {
        leaveOut(constant.subject,
                 "An earlier constant is also called " + constant.name +
                     " in Java. Give one of them another name with `rename` in a [[rule]] of sunda.toml.");
      } else if (constant.subject) {
        binding_[*constant.subject].java.push_back(binding::readable(type.marker()) + "." + constant.name);
      }
      return !isNew;
    });
  }

  /// An upcall stands if the Java method that it calls did, as the overridable overload of a virtual.
  void settleUpcall(binding::Upcall& upcall, const Class& type) const {
    Method wanted{.name = upcall.method};
    for (const std::string& parameter : upcall.parameterTypes) wanted.parameters.push_back({.type = parameter});
    upcall.method.clear();
    if (worst(binding::slotsIn(upcall.body)) != nullptr) return;
    if (type.record == nullptr) upcall.method = wanted.name;
    for (int underscores = 0; underscores < 2 && upcall.method.empty(); ++underscores, wanted.name.insert(0, "_")) {
      const Method* method = inherited(&type, signatureOf(wanted));
      if (method != nullptr && method->virtualFamily && classes_.isAssignable(method->result, upcall.result))
        upcall.method = wanted.name;
    }
  }

  binding::Binding& binding_;
  ClassIndex classes_;
  std::unordered_map<const Class*, Signatures> settled_;
};

}  // namespace

void settle(binding::Binding& binding) {
  Settler settler(binding);
  for (Class& type : binding.classes) settler.settle(type);
  settler.reportLostCapabilities();
}

}  // namespace sunda::plan
