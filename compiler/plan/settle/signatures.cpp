// Several methods may want one Java signature:
//
//     void put(long);   void put(long long);   void put(long, int flags = 0);      put(long)
//
// It goes to the lowest rank, then to the signed one, and then to the first declared. A method
// whose thunk does not compile steps aside. One whose thunk does not link keeps the signature
// though it is left out, so that what a Java call means never depends on which libraries were
// linked. A function that is left with no method gets a name from its types: `put(unsigned)`
// becomes `put_unsigned_int`. If those are alike, it is from what it is: `get_operator`.

#include <fmt/format.h>

#include <algorithm>
#include <map>
#include <set>
#include <unordered_map>
#include <unordered_set>

#include "plan/settle/inherited.hpp"
#include "plan/settle/parts.hpp"
#include "plan/settle/streams.hpp"
#include "plan/spare_names.hpp"

namespace sunda::plan {
namespace {

using binding::Class;
using binding::Method;
using binding::Signature;
using Status = api::Verdict::Status;

Method renamed(Method method, const std::string& suffix) {
  method.name += suffix;
  method.virtualId.reset();
  method.implements.reset();
  return method;
}

class Awards {
 public:
  Awards(binding::Binding& binding, const binding::Verdicts& verdicts,
         const EarlierMethods& earlier, std::string suffix)
      : binding_(binding),
        classes_(binding.classes),
        verdicts_(verdicts),
        earlier_(earlier),
        suffix_(std::move(suffix)) {}

  void settle(Class& type) {
    if (settled_.contains(&type)) return;
    // An inherited class may extend a hand-written one, which is not here.
    if (classes_.baseOf(type) != nullptr) settle(classes_.at(*type.base));
    Settled& settled = settled_[&type];
    if (type.isInherited) {
      for (const Method& method : type.methods) settled.methods[method.signature()] = &method;
      return;
    }
    settleMethods(type, settled);
    followRenamedGetters(type, suffix_);
    settleConstants(type);
    for (binding::Upcall& upcall : type.upcalls) settleUpcall(upcall, type);
    std::erase_if(type.initializer, [&](const java::Statement& each) {
      return worst(java::slotsIn({each})) != nullptr;
    });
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
  /// The methods that a class ends up with.
  struct Settled {
    std::unordered_map<Signature, const Method*> methods;
    /// Those that subclasses override, by the signature that they wanted before any renaming.
    std::unordered_map<Signature, std::vector<const Method*>> overridable;
    std::unordered_map<Signature, bool> takesSuffix;
  };

  /// The methods, by index, whose signature another has, each with that other.
  using Losers = std::vector<std::pair<std::size_t, const Method*>>;

  /// The verdict that keeps these slots from existing, or null. Not compiling is worse than not
  /// linking.
  [[nodiscard]] const api::Verdict* worst(const std::vector<binding::Slot>& slots) const {
    const api::Verdict* found = nullptr;
    for (const binding::Slot& slot : slots) {
      for (const binding::Cell& cell : slot.cells()) {
        const auto* thunk = std::get_if<cpp::Thunk>(&cell);
        if (thunk == nullptr) continue;
        const api::Verdict& verdict = verdicts_.at(thunk->id());
        if (verdict.status == Status::DoesNotCompile) return &verdict;
        if (verdict.status == Status::DoesNotLink && found == nullptr) found = &verdict;
      }
    }
    return found;
  }

  /// The method that this signature means in a class, or null.
  [[nodiscard]] const Method* lookUp(const Class* type, const Signature& signature) const {
    for (; type != nullptr; type = classes_.baseOf(*type)) {
      const auto& methods = settled_.at(type).methods;
      if (const auto found = methods.find(signature); found != methods.end()) return found->second;
    }
    return nullptr;
  }

  /// C++ lets a method hide one of another kind or result. Java does not, so it gets an underscore.
  void fitInherited(Method& method, const Class& type) const {
    while (!method.isConstructor()) {
      const Signature signature = method.signature();
      const bool isBuiltIn =
          isObjectMethod(signature) || (type.type != binding_.global && isPointerMethod(signature));
      const Method* hidden = lookUp(classes_.baseOf(type), signature);
      const bool fits = hidden == nullptr || (hidden->kind == method.kind &&
                                              classes_.isAssignable(method.result, hidden->result));
      if (fits && (!isBuiltIn || method.overridesInherited)) {
        if (hidden != nullptr && !hidden->isProtected) method.isProtected = false;
        return;
      }
      method.name.insert(0, "_");
    }
  }

  /// The same, and then it gets the suffix if it cannot stand beside an earlier target's method.
  /// The first to claim a signature decides that, so that those which lose to it here still do.
  void fit(Method& method, const Class& type) {
    fitInherited(method, type);
    if (!earlier_.has(method.signature())) return;
    const bool clashes = earlier_.clashWith(method, type, classes_);
    if (!settled_.at(&type).takesSuffix.emplace(method.signature(), clashes).first->second) return;
    method.name += suffix_;
    method.implements.reset();
    std::erase_if(method.annotations, [](const auto& each) { return each.name == "Override"; });
    fitInherited(method, type);
  }

  /// A class cannot implement a generic interface with other arguments than its superclass does.
  [[nodiscard]] bool hasInterface(const Class& type, const java::Type& interface) const {
    for (const Class* base = &type; base != nullptr; base = classes_.baseOf(*base)) {
      if (std::ranges::count(base->interfaces, interface.erased(), &java::Type::erased) > 0)
        return true;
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
        subject.java.push_back(binding::elementOf(holder, type.type));
        subject.servedBy = winner.entry.signature;
        return;
      }
      const api::ReportEntry& entry = winner.entry;
      other = fmt::format("'{}' at {}", entry.signature.empty() ? entry.name : entry.signature,
                          entry.location);
    }
    binding_.leaveOut(method.subject,
                      fmt::format("Its Java signature, {}, belongs to {}. Give one of them another "
                                  "name with `rename` in a [[rule]] of sunda.toml.",
                                  describe(binding::elementOf(method, type.type)), other));
  }

  /// For each of the class's methods that survives, the name that it wanted.
  std::vector<std::optional<std::string>> chooseMethods(Class& type) {
    std::vector<Method>& methods = type.methods;
    std::unordered_map<Signature, const Method*> holders;
    std::unordered_set<Signature> defined;
    std::vector<std::optional<std::string>> survivors(methods.size());
    Losers losers;
    for (const std::size_t i : inOrderOfClaim(methods, !binding_.hasNameTable)) {
      Method& method = methods[i];
      const api::Verdict* failure = worst(method.slots());
      if (failure != nullptr) binding_.leaveOut(method.subject, "It " + failure->reason);
      if (failure != nullptr && failure->status == Status::DoesNotCompile) continue;
      const std::string wanted = method.name;
      fit(method, type);
      const Signature signature = method.signature();
      const Method& holder = *holders.emplace(signature, &method).first->second;
      if (holder.subject != method.subject) {
        yield(method, holder, defined.contains(signature), type);
        if (failure == nullptr) losers.emplace_back(i, &holder);
      } else if (failure == nullptr && defined.insert(signature).second) {
        // A later way to do the same thing serves if the holder's does not link.
        survivors[i] = wanted;
      }
    }
    nameLosers(type, losers, holders, survivors);
    return survivors;
  }

  /// Binds under another name each function that would otherwise have no method that takes all its
  /// arguments.
  void nameLosers(Class& type, const Losers& losers,
                  std::unordered_map<Signature, const Method*>& holders,
                  std::vector<std::optional<std::string>>& survivors) {
    std::set<std::optional<binding::SubjectId>> bound{std::nullopt};
    std::map<std::optional<binding::SubjectId>, std::size_t> longest;
    for (const auto& [i, holder] : losers) {
      std::size_t& count = longest[type.methods[i].subject];
      count = std::max(count, type.methods[i].parameters.size());
    }
    for (std::size_t i = 0; i < survivors.size(); ++i) {
      const Method& method = type.methods[i];
      if (survivors[i] && !takesJavaStream(method) &&
          method.parameters.size() >= longest[method.subject])
        bound.insert(method.subject);
    }
    std::vector<Method> aliases;
    std::map<binding::SubjectId, std::string> suffixes;
    for (const auto& [i, holder] : losers) {
      Method& method = type.methods[i];
      if (bound.contains(method.subject) || !holder->subject || method.isConstructor() ||
          method.overridesInherited || !binding_[*method.subject].servedBy.empty()) {
        continue;
      }
      binding::Subject& subject = binding_[*method.subject];
      const std::string& suffix =
          suffixes.try_emplace(*method.subject, spareSuffix(subject, binding_[*holder->subject]))
              .first->second;
      if (suffix.empty()) continue;
      if (holder > &method && holder->rank == method.rank)
        aliases.push_back(renamed(*holder, spareSuffix(binding_[*holder->subject], subject)));
      method = renamed(std::move(method), suffix);
      fit(method, type);
      if (const auto [other, isNew] = holders.emplace(method.signature(), &method); !isNew) {
        const Method& rival = *other->second;
        if (rival.subject != method.subject)
          yield(method, rival, /*isDefined=*/worst(rival.slots()) == nullptr, type);
        continue;
      }
      survivors[i] = method.name;
      subject.hasSpareName = true;
    }
    // A signed overload that comes second has its own spare name too, so that a program which uses
    // that name does not depend on which of the two has the signature.
    for (Method& alias : aliases) {
      fit(alias, type);
      if (worst(alias.slots()) != nullptr || !holders.emplace(alias.signature(), nullptr).second)
        continue;
      survivors.emplace_back(alias.name);
      type.methods.push_back(std::move(alias));
    }
  }

  /// A member that a family made up has no subject. If its thunk fails, it gets an entry here.
  void reportLostMembers(const Class& type, const std::vector<std::optional<std::string>>& kept) {
    if (!type.subject) return;
    std::unordered_set<Signature> settled;
    for (std::size_t i = 0; i < kept.size(); ++i) {
      if (kept[i]) settled.insert(type.methods[i].signature());
    }
    std::set<std::string> reported;
    for (const Method& method : type.methods) {
      const bool isOffered = !method.subject && method.rank != binding::Rank::Addition;
      const api::Verdict* failure = isOffered ? worst(method.slots()) : nullptr;
      if (failure == nullptr || settled.contains(method.signature())) continue;
      const std::string name = method.isConstructor() ? type.name().simple() : method.name;
      if (!reported.insert(name).second) continue;
      const api::ReportEntry& owner = binding_[*type.subject].entry;
      binding_.add({.name = owner.name + "::" + name,
                    .kind = "function",
                    .signature = describe(binding::elementOf(method, type.type)),
                    .location = owner.location,
                    .reason = "It " + failure->reason});
    }
  }

  void settleMethods(Class& type, Settled& settled) {
    const std::vector<std::optional<std::string>> wantedNames = chooseMethods(type);
    reportLostMembers(type, wantedNames);
    std::vector<Method> candidates = std::exchange(type.methods, {});
    // `settled` will point into it.
    type.methods.reserve(candidates.size() -
                         std::ranges::count(wantedNames, std::optional<std::string>()));
    for (std::size_t i = 0; i < candidates.size(); ++i) {
      if (!wantedNames[i]) continue;
      const Method& method = type.methods.emplace_back(std::move(candidates[i]));
      settled.methods[method.signature()] = &method;
      if (method.virtualId)
        settled.overridable[{*wantedNames[i], method.signature().parameters}].push_back(&method);
      if (method.implements && !hasInterface(type, *method.implements))
        type.interfaces.push_back(*method.implements);
      if (method.subject)
        binding_[*method.subject].java.push_back(binding::elementOf(method, type.type));
    }
  }

  void settleConstants(Class& type) {
    std::set<std::string> names;
    std::erase_if(type.constants, [&](const binding::Constant& constant) {
      if (worst(constant.needs) != nullptr) return true;
      const bool isNew = names.insert(constant.name).second;
      if (!isNew) {
        binding_.leaveOut(constant.subject,
                          "An earlier constant is also called " + constant.name +
                              " in Java. Give one of them another name with `rename` in a "
                              "[[rule]] of sunda.toml.");
      } else if (constant.subject) {
        binding_[*constant.subject].java.push_back(
            {binding::JavaElement::Kind::Constant, type.type, {constant.name}});
      }
      return !isNew;
    });
  }

  /// The overridable method that an upcall is for, under whatever name it ended up with. If the
  /// class has several, it is the one that was renamed least.
  [[nodiscard]] const Method* targetOf(const binding::Upcall& upcall, const Class& type) const {
    const Method* target = nullptr;
    for (const Class* each = &type; each != nullptr; each = classes_.baseOf(*each)) {
      const auto& overridable = settled_.at(each).overridable;
      const auto found = overridable.find(upcall.method);
      if (found == overridable.end()) continue;
      for (const Method* method : found->second) {
        const bool fits = lookUp(&type, method->signature()) == method &&
                          classes_.isAssignable(method->result, upcall.result);
        if (fits && (target == nullptr || method->name.size() < target->name.size()))
          target = method;
      }
    }
    return target;
  }

  void settleUpcall(binding::Upcall& upcall, const Class& type) const {
    upcall.isServed = worst(java::slotsIn(upcall.body)) == nullptr;
    // A callback's method is its interface's, which is always there.
    if (upcall.isServed && type.record != nullptr) {
      const Method* target = targetOf(upcall, type);
      upcall.isServed = target != nullptr;
      if (target != nullptr) upcall.method.name = target->name;
    }
    if (!upcall.isServed) upcall.body.clear();
  }

  binding::Binding& binding_;
  binding::Classes& classes_;
  const binding::Verdicts& verdicts_;
  const EarlierMethods& earlier_;
  std::string suffix_;
  std::unordered_map<const Class*, Settled> settled_;
};

}  // namespace

void awardSignatures(binding::Binding& binding, const binding::Verdicts& verdicts,
                     const EarlierMethods& earlier, const std::string& suffix) {
  Awards awards(binding, verdicts, earlier, suffix);
  for (Class& type : binding.classes) {
    if (!type.isInterface) awards.settle(type);
  }
  awards.reportLostCapabilities();
}

}  // namespace sunda::plan
