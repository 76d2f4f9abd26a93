// One method has the bodies of all targets. Most often they are the same, and then it has just one.
//
//     public long offset() {
//       if (Platforms.ON_LINUX_ARM64) {
//         throw Platforms.unsupported("demo.File.offset()", "linux-x86_64", "windows-x86_64");
//       }
//       if (Platforms.ON_WINDOWS_X86_64) { ...load 4 bytes... } else { ...load 8 bytes... }
//     }
//
// A target that lacks it may have another method that would take its calls: an inherited one, or a
// wider overload. Then it calls that, so that no call is lost to a method of another platform.

#include <algorithm>
#include <map>

#include "binding/words.hpp"
#include "plan/settle/overloads.hpp"
#include "plan/targets/parts.hpp"

namespace sunda::plan {
namespace {

using binding::Class;
using binding::Method;
using java::Expr;

Expr renamed(const Expr& value, const std::map<std::string, std::string>& names) {
  if (const auto* variable = std::get_if<java::node::Variable>(&value.kind()))
    return names.contains(variable->name) ? java::variable(names.at(variable->name)) : value;
  return {value.kind(), binding::mapped(value.operands(),
                                        [&](const Expr& each) { return renamed(each, names); })};
}

/// Two platforms' headers may have other names for the parameters.
void adoptParameterNames(Method& method, const Method& model) {
  std::map<std::string, std::string> names;
  for (std::size_t i = 0; i < method.parameters.size(); ++i) {
    if (method.parameters[i].name != model.parameters[i].name)
      names.emplace(method.parameters[i].name, model.parameters[i].name);
  }
  if (names.empty()) return;
  method.body =
      java::rewritten(method.body, [&](const Expr& each) { return renamed(each, names); });
  if (method.delegation) method.delegation = renamed(*method.delegation, names);
}

/// Whether Pointer has it too, and collections and debuggers count on it.
bool isOfEveryObject(const Method& method) {
  const binding::Signature signature = method.signature();
  return signature == binding::Signature{"toString"} ||
         signature == binding::Signature{"hashCode"} ||
         signature == binding::Signature{"equals", {java::RuntimeClass{"Object"}}};
}

/// Finds what one target has in the place of the methods that it lacks.
class StandIns {
 public:
  StandIns(const Class& type, const binding::Classes& classes) : classes_(classes), type_(type) {
    for (const Class* owner = &type; owner != nullptr; owner = classes.baseOf(*owner)) {
      for (const Method& method : owner->methods) byName_[method.name].push_back(&method);
    }
  }

  [[nodiscard]] std::optional<java::Statement> callFor(const Method& absent) const {
    if (absent.isConstructor()) return std::nullopt;
    const Expr super = java::Builtin::Super;
    if (absent.overridesInherited && isOfEveryObject(absent))
      return java::returning(super.call(absent.name, absent.arguments()));
    const auto namesakes = byName_.find(absent.name);
    if (namesakes == byName_.end()) return std::nullopt;
    Overloads overloads(classes_);
    for (const Method* method : namesakes->second) overloads.add(*method);
    const Method* other = overloads.standInFor(absent);
    if (other == nullptr) return std::nullopt;
    if (other->signature() != absent.signature()) return callOfOverload(*other, absent);

    const Expr owner = absent.kind == Method::Kind::Static ? java::typeName(*type_.base) : super;
    const Expr call = owner.call(absent.name, absent.arguments());
    return java::forwarding(
        absent.result, other->result == absent.result ? call : java::cast(absent.result, call));
  }

 private:
  [[nodiscard]] std::optional<java::Statement> callOfOverload(const Method& other,
                                                              const Method& absent) const {
    const bool fits = absent.result.isVoid() || classes_.isAssignable(other.result, absent.result);
    if (!fits || other.kind != absent.kind || other.isHidden || other.isProtected)
      return std::nullopt;
    std::vector<Expr> arguments = absent.arguments();
    for (std::size_t i = 0; i < arguments.size(); ++i) {
      const java::Type& wider = other.parameters[i].type;
      if (wider != absent.parameters[i].type) arguments[i] = java::cast(wider, arguments[i]);
    }
    return java::forwarding(absent.result, java::callOwn(other.name, std::move(arguments)));
  }

  const binding::Classes& classes_;
  const Class& type_;
  std::unordered_map<std::string, std::vector<const Method*>> byName_;
};

class MethodMerger {
 public:
  MethodMerger(const Versions<Class>& classes, const Class& owner, Merging& merging)
      : classes_(classes), owner_(owner), merging_(merging), platforms_(merging.platforms) {}

  Method merge(Versions<Method> versions) {
    Method merged = *versions.front().item;
    for (const Version<Method>& each : versions) adoptParameterNames(*each.item, merged);
    // Nothing can come before `this(...)`, not even a test of the platform.
    std::erase_if(versions, [&](const Version<Method>& each) {
      return !merging_.slots.unify(merged.delegation.value_or(Expr()),
                                   each.item->delegation.value_or(Expr()));
    });
    moveResultsToTable(versions, merged);

    std::vector<Branch<java::Block>> branches;
    for (const auto& [target, method] : versions) {
      addToBranches(branches, target, method->body, merging_.slots);
      merged.isProtected &= method->isProtected;
      merged.isHidden &= method->isHidden;
      for (std::size_t i = 0; i < merged.parameters.size(); ++i)
        merged.parameters[i].isVarargs |= method->parameters[i].isVarargs;
    }
    TargetSet having = targetsOf(versions);
    for (const auto& [target, type] : classes_) {
      const auto call =
          having.contains(target) ? std::nullopt : standInsOf(target, *type).callFor(merged);
      if (!call) continue;
      addToBranches(branches, target, java::Block{*call}, merging_.slots);
      having.insert(target);
    }
    merged.body = chooseAmong(branches, platforms_);
    addRefusal(merged, having);
    return merged;
  }

 private:
  /// A constant's getter only returns its value.
  void moveResultsToTable(const Versions<Method>& versions, const Method& merged) {
    Versions<Expr> results;
    for (const auto& [target, method] : versions) {
      java::Block& body = method->body;
      if (body.size() != 1 || body.front().kind != java::Statement::Kind::Return) return;
      results.push_back({target, &body.front().value});
    }
    if (areDifferentLiterals(results))
      moveToTable(results, merged.result, nameOf(merged), merging_.slots);
  }

  void addRefusal(Method& merged, const TargetSet& having) const {
    const TargetSet ofClass = targetsOf(classes_);
    merged.doc.platforms = platforms_.namesUnless(having, ofClass);
    // Where its class is absent there is no object to call it on.
    const TargetSet lacking =
        without(merged.kind == Method::Kind::Instance ? ofClass : platforms_.all(), having);
    if (lacking.empty()) return;
    const java::Statement refusal = platforms_.refuse(nameOf(merged), having);
    merged.body.insert(merged.body.begin(), java::branch(platforms_.isOneOf(lacking), {refusal}));
  }

  [[nodiscard]] std::string nameOf(const Method& method) const {
    const std::string owner = java::describe(owner_.type);
    return (method.isConstructor() ? "new " + owner : owner + ".") + describe(method.signature());
  }

  const StandIns& standInsOf(std::size_t target, const Class& type) {
    return standIns_.try_emplace(target, type, merging_.bindings[target].classes).first->second;
  }

  const Versions<Class>& classes_;
  const Class& owner_;
  Merging& merging_;
  const Platforms& platforms_;
  std::map<std::size_t, StandIns> standIns_;
};

}  // namespace

void mergeMethods(const Versions<Class>& versions, Class& merged, Merging& merging) {
  Matcher<binding::Signature, Method> methods;
  for (const auto& [target, type] : versions) {
    for (Method& method : type->methods) methods.add(method.signature(), target, method);
  }
  MethodMerger merger(versions, merged, merging);
  for (const Versions<Method>& each : methods) merged.methods.push_back(merger.merge(each));
}

}  // namespace sunda::plan
