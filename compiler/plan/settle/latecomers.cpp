// Beside `send(Pointer, long)`, a new `send(byte[], long)` would make `send(null, 0)` ambiguous.
// But javac tries a method with variable arguments only when no other fits, as C++ does a
// conversion. So such an overload is added in that form, and a call leaves the last parameter out:
//
//     send(byte[] data, long size, Void... none$)

#include "plan/settle/latecomers.hpp"

#include <fmt/format.h>
#include <fmt/ranges.h>
#include <llvm/ADT/StringRef.h>

#include <algorithm>
#include <map>
#include <set>
#include <unordered_map>

#include "plan/settle/inherited.hpp"
#include "plan/settle/parts.hpp"

namespace sunda::plan {
namespace {

using binding::Class;
using binding::Method;
using binding::Signature;

/// Well within a class file's 65,535 constants. The global class is split instead.
constexpr std::size_t kMostMethods = 12'000;

enum class Fate : std::uint8_t {
  Admitted,
  Needless,  ///< Its calls go to an overload that C++ would prefer too.
  Tied,
  Taken,
  Capturing,
  Crowded,
};

std::string_view causeOf(Fate fate) {
  switch (fate) {
    case Fate::Tied: return "another overload would convert the same arguments";
    case Fate::Taken:
      return "that signature belongs to another member of its class or a related one";
    case Fate::Capturing: return "that would take calls that are meant for another overload";
    default: return "its class is at the limit of methods";
  }
}

class Admission {
 public:
  Admission(binding::Binding& binding, const Implementers& implementers)
      : binding_(binding), classes_(binding.classes), implementers_(implementers) {
    for (const Class& type : classes_) {
      for (const Method& method : type.methods) earlier_[method.name][&type].push_back(&method);
      for (const Class* base = classes_.baseOf(type); base != nullptr;
           base = classes_.baseOf(*base))
        subclasses_[base].push_back(&type);
    }
  }

  /// Gives the method the form in which it takes no call from another, if it has one.
  Fate fit(Method& method, const Class& owner) {
    if (isDeclared(method, owner)) return Fate::Needless;
    if (isHandWritten(method, owner) || !isFree(method, owner)) return Fate::Taken;
    if (disturbs(method, owner)) {
      if (!method.parameters.empty() && method.parameters.back().isVarargs) return Fate::Capturing;
      method.parameters.push_back({.type = java::Type(java::RuntimeClass{"Void"}).array(),
                                   .name = "none$",
                                   .isVarargs = true});
      if (!isFree(method, owner) || disturbs(method, owner)) return Fate::Capturing;
    }
    return claim(method, owner) ? Fate::Admitted : Fate::Taken;
  }

 private:
  /// Notes a method that fits, unless a related class has just got one that Java forbids beside it.
  bool claim(const Method& method, const Class& owner) {
    std::vector<Claim>& others = claims_[method.signature()];
    const auto clashes = [&](const Claim& other) {
      if (other.owner == &owner) return true;
      const bool isBelow = classes_.isAssignable(owner.type, other.owner->type);
      if (method.isConstructor() ||
          (!isBelow && !classes_.isAssignable(other.owner->type, owner.type)))
        return false;
      return other.kind != method.kind ||
             !(isBelow ? classes_.isAssignable(method.result, other.result)
                       : classes_.isAssignable(other.result, method.result));
    };
    if (std::ranges::any_of(others, clashes)) return false;
    others.push_back({&owner, method.kind, method.result});
    return true;
  }

  struct Claim {
    const Class* owner;
    Method::Kind kind;
    java::Type result;
  };

  /// Whether a function of the class itself has the signature, if only by an `accepts` rule.
  bool isDeclared(const Method& method, const Class& owner) {
    const auto& signatures = namesakesIn(owner, method).signatures;
    const auto found = signatures.find(method.signature());
    return found != signatures.end() && found->second;
  }

  /// Sunda does not parse such members, and their author may have written this very overload.
  static bool isHandWritten(const Method& method, const Class& owner) {
    const std::string& name = method.isConstructor() ? owner.name().simple() : method.name;
    return llvm::StringRef(owner.handWrittenMembers).contains(" " + name + "(");
  }

  /// The classes in which a call could reach the method, and which have others of its name.
  [[nodiscard]] std::vector<const Class*> scopesOf(const Method& method, const Class& owner) {
    std::vector<const Class*> scopes{&owner};
    if (method.isConstructor()) return scopes;
    std::ranges::copy_if(subclasses_[&owner], std::back_inserter(scopes),
                         [&](const Class* each) { return earlier_[method.name].contains(each); });
    return scopes;
  }

  struct Namesakes {
    Overloads overloads;
    std::unordered_map<Signature, bool> signatures;  ///< Each with what `isDeclared` says of it.
  };

  const Namesakes& namesakesIn(const Class& scope, const Method& method) {
    const auto [found, isNew] = namesakes_.try_emplace(
        std::pair(&scope, method.name), Namesakes{Overloads(classes_, &implementers_), {}});
    for (const Class* type = &scope; isNew && type != nullptr;
         type = method.isConstructor() ? nullptr : classes_.baseOf(*type)) {
      const auto own = earlier_[method.name].find(type);
      if (own == earlier_[method.name].end()) continue;
      for (const Method* other : own->second) {
        found->second.signatures.emplace(other->signature(),
                                         type == &scope && (other->subject || other->isExtra));
        if (!isCast(*other)) found->second.overloads.add(*other);
      }
    }
    return found->second;
  }

  bool isFree(const Method& method, const Class& owner) {
    const Signature signature = method.signature();
    if (isObjectMethod(signature) || (owner.type != binding_.global && isPointerMethod(signature)))
      return false;
    return std::ranges::none_of(scopesOf(method, owner), [&](const Class* scope) {
      return namesakesIn(*scope, method).signatures.contains(signature);
    });
  }

  bool disturbs(const Method& method, const Class& owner) {
    return std::ranges::any_of(scopesOf(method, owner), [&](const Class* scope) {
      return namesakesIn(*scope, method).overloads.disturbedBy(method) != nullptr;
    });
  }

  const binding::Binding& binding_;
  const binding::Classes& classes_;
  const Implementers& implementers_;
  /// By name, and then by class.
  std::unordered_map<std::string, std::unordered_map<const Class*, std::vector<const Method*>>>
      earlier_;
  std::unordered_map<const Class*, std::vector<const Class*>> subclasses_;
  std::map<std::pair<const Class*, std::string>, Namesakes> namesakes_;
  std::unordered_map<Signature, std::vector<Claim>> claims_;
};

/// As a program would write it.
std::string describeCall(const Method& method, const Class& owner) {
  Signature call = method.signature();
  if (!method.parameters.empty() && method.parameters.back().name == "none$")
    call.parameters.pop_back();
  if (method.isConstructor()) call.name = "new " + owner.name().simple();
  return describe(call);
}

/// Admits each latecomer that is the one best way to its signature, for a start.
std::vector<Fate> rank(const std::vector<Latecomer>& latecomers) {
  struct Best {
    const Latecomer* first;
    bool isTied = false;
  };
  std::unordered_map<const Class*, std::unordered_map<Signature, Best>> bests;
  std::vector<const Best*> rivals;
  for (const Latecomer& each : latecomers) {
    Best& best = bests[each.owner].try_emplace(each.method.signature(), &each).first->second;
    rivals.push_back(&best);
    if (each.conversions < best.first->conversions) best = {&each};
    best.isTied |= each.conversions == best.first->conversions && each.conversions > 0 &&
                   each.method.subject != best.first->method.subject;
  }
  std::vector<Fate> fates;
  for (std::size_t i = 0; i < latecomers.size(); ++i) {
    const auto& [first, isTied] = *rivals[i];
    if (isTied && latecomers[i].conversions == first->conversions) {
      fates.push_back(Fate::Tied);
    } else {
      fates.push_back(first == &latecomers[i] ? Fate::Admitted : Fate::Needless);
    }
  }
  return fates;
}

}  // namespace

void admit(std::vector<Latecomer> latecomers, binding::Binding& binding,
           const Implementers& implementers) {
  if (latecomers.empty()) return;
  std::vector<Fate> fates = rank(latecomers);
  Admission admission(binding, implementers);
  for (std::size_t i = 0; i < latecomers.size(); ++i) {
    if (fates[i] == Fate::Admitted)
      fates[i] = admission.fit(latecomers[i].method, *latecomers[i].owner);
  }
  std::map<std::pair<binding::SubjectId, Fate>, std::set<std::string>> lost;
  for (std::size_t i = 0; i < latecomers.size(); ++i) {
    auto& [owner, method, conversions] = latecomers[i];
    const bool isFull = owner->type != binding.global && owner->methods.size() >= kMostMethods;
    if (fates[i] == Fate::Admitted && !isFull) {
      binding[*method.subject].java.push_back(binding::elementOf(method, owner->type));
      owner->methods.push_back(std::move(method));
    } else if (fates[i] != Fate::Needless) {
      const Fate fate = fates[i] == Fate::Admitted ? Fate::Crowded : fates[i];
      lost[{*method.subject, fate}].insert(describeCall(method, *owner));
    }
  }
  for (const auto& [key, calls] : lost) {
    reportLostCalls(binding, key.first,
                    fmt::format("Java cannot call it as {}, since {}. Convert the arguments first.",
                                fmt::join(calls, " or "), causeOf(key.second)));
  }
}

void reportLostCalls(binding::Binding& binding, binding::SubjectId subject, std::string reason) {
  const api::ReportEntry& entry = binding[subject].entry;
  binding.add({.name = entry.name,
               .kind = "overload",
               .signature = entry.signature,
               .location = entry.location,
               .reason = std::move(reason)});
}

LastResorts takeLastResorts(binding::Binding& binding) {
  LastResorts taken;
  const auto isLastResort = [](const Method& each) {
    return each.rank == binding::Rank::LastResort;
  };
  for (Class& type : binding.classes) {
    for (const Method& method : type.methods) {
      if (isLastResort(method)) taken.emplace_back(type.type, method);
    }
    std::erase_if(type.methods, isLastResort);
  }
  return taken;
}

void addLastResorts(binding::Binding& binding, LastResorts candidates) {
  std::vector<Latecomer> latecomers;
  for (auto& [type, method] : candidates) {
    Class& owner = binding.classes.at(type);
    // It works if a method that was kept has the same thunks.
    const auto isSibling = [&](const Method& other) {
      return other.subject == method.subject && other.name == method.name &&
             other.parameters.size() == method.parameters.size() && other.slots() == method.slots();
    };
    if (std::ranges::any_of(owner.methods, isSibling))
      latecomers.push_back({&owner, std::move(method)});
  }
  admit(std::move(latecomers), binding);
}

}  // namespace sunda::plan
