// Beside `send(Pointer, long)`, a new `send(byte[], long)` would make `send(null, 0)` ambiguous.
// But javac tries a method with variable arguments only when no other fits, as C++ does a
// conversion. So such an overload is added in that form, and a call leaves the last parameter out:
//
//     send(byte[] data, long size, Void... none$)

#include "plan/settle/latecomers.hpp"

#include <llvm/ADT/StringRef.h>

#include <algorithm>
#include <map>
#include <unordered_map>
#include <unordered_set>

#include "plan/settle/inherited.hpp"
#include "plan/settle/parts.hpp"

namespace sunda::plan {
namespace {

using binding::Class;
using binding::Method;
using binding::Signature;

/// Well within a class file's 65,535 constants. The global class is split instead.
constexpr std::size_t kMostMethods = 12'000;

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

  /// Gives the method the form in which it takes no call from another. False if it has none.
  bool fit(Method& method, const Class& owner) {
    if (isHandWritten(method, owner) || !isFree(method, owner)) return false;
    if (!disturbs(method, owner)) return true;
    if (!method.parameters.empty() && method.parameters.back().isVarargs) return false;
    method.parameters.push_back({.type = java::Type(java::RuntimeClass{"Void"}).array(),
                                 .name = "none$",
                                 .isVarargs = true});
    return isFree(method, owner) && !disturbs(method, owner);
  }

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

 private:
  struct Claim {
    const Class* owner;
    Method::Kind kind;
    java::Type result;
  };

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
    std::unordered_set<Signature> signatures;
  };

  const Namesakes& namesakesIn(const Class& scope, const Method& method) {
    const auto [found, isNew] = namesakes_.try_emplace(
        std::pair(&scope, method.name), Namesakes{Overloads(classes_, &implementers_), {}});
    for (const Class* type = &scope; isNew && type != nullptr;
         type = method.isConstructor() ? nullptr : classes_.baseOf(*type)) {
      const auto own = earlier_[method.name].find(type);
      if (own == earlier_[method.name].end()) continue;
      for (const Method* other : own->second) {
        found->second.signatures.insert(other->signature());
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

/// For each latecomer, whether it is the one best way to its signature.
std::vector<bool> bestOf(const std::vector<Latecomer>& latecomers) {
  std::unordered_map<const Class*, std::unordered_map<Signature, std::size_t>> bests;
  std::vector<bool> isBest(latecomers.size());
  for (std::size_t i = 0; i < latecomers.size(); ++i) {
    const Latecomer& each = latecomers[i];
    std::size_t& best = bests[each.owner].try_emplace(each.method.signature(), i).first->second;
    const Latecomer& other = latecomers[best];
    if (best == i || each.conversions < other.conversions) {
      isBest[std::exchange(best, i)] = false;
      isBest[i] = true;
    } else if (each.conversions == other.conversions && each.conversions > 0 &&
               each.method.subject != other.method.subject) {
      isBest[best] = false;
    }
  }
  return isBest;
}

}  // namespace

void admit(std::vector<Latecomer> latecomers, binding::Binding& binding,
           const Implementers& implementers) {
  if (latecomers.empty()) return;
  std::vector<bool> isAdmitted = bestOf(latecomers);
  Admission admission(binding, implementers);
  for (std::size_t i = 0; i < latecomers.size(); ++i) {
    auto& [owner, method, conversions] = latecomers[i];
    isAdmitted[i] =
        isAdmitted[i] && admission.fit(method, *owner) && admission.claim(method, *owner);
  }
  for (std::size_t i = 0; i < latecomers.size(); ++i) {
    auto& [owner, method, conversions] = latecomers[i];
    if (!isAdmitted[i] || (owner->type != binding.global && owner->methods.size() >= kMostMethods))
      continue;
    binding[*method.subject].java.push_back(binding::elementOf(method, owner->type));
    owner->methods.push_back(std::move(method));
  }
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
