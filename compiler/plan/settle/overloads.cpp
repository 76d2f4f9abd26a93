#include "plan/settle/overloads.hpp"

#include <algorithm>
#include <array>

#include "binding/runtime_classes.hpp"

namespace sunda::plan {
namespace {

using binding::Method;
using Types = std::vector<java::Type>;

using enum java::Primitive;

/// Each widens to those after it, and so does `char` from `int` on.
constexpr std::array kNumbers{Byte, Short, Int, Long, Float, Double};

bool widens(java::Primitive from, java::Primitive to) {
  const auto* wider = std::ranges::find(kNumbers, to);
  return wider != kNumbers.end() && std::ranges::find(kNumbers, from == Char ? Int : from) <= wider;
}

bool isVarargs(const Method& method) {
  return !method.parameters.empty() && method.parameters.back().isVarargs;
}

Types declaredTypes(const Method& method) {
  Types types;
  for (const binding::Parameter& parameter : method.parameters) types.push_back(parameter.type);
  return types;
}

/// With its last parameter repeated, or left out, to make so many.
std::optional<Types> spreadTypes(const Method& method, std::size_t count) {
  if (!isVarargs(method) || count + 1 < method.parameters.size()) return std::nullopt;
  Types types = declaredTypes(method);
  const java::Type element = types.back().as<java::Array>()->element;
  types.pop_back();
  types.resize(count, element);
  return types;
}

/// The ways in which it takes so many arguments.
std::vector<Types> shapesOf(const Method& method, std::size_t count) {
  std::vector<Types> shapes;
  if (method.parameters.size() == count) shapes.push_back(declaredTypes(method));
  if (auto spread = spreadTypes(method, count)) shapes.push_back(*std::move(spread));
  return shapes;
}

}  // namespace

bool isCast(const Method& method) {
  return method.isConstructor() && method.parameters.size() == 1 &&
         method.parameters[0].type == java::kPointer;
}

void Overloads::add(const Method& method) {
  const auto isSame = [&](const Method* other) {
    return declaredTypes(*other) == declaredTypes(method);
  };
  if (std::ranges::none_of(methods_, isSame)) methods_.push_back(&method);
}

bool Overloads::isSubtype(const java::Type& from, const java::Type& to) const {
  if (from.is<java::NullType>()) return to.isReference();
  if (!from.isReference() && !to.isReference() &&
      widens(*from.as<java::Primitive>(), *to.as<java::Primitive>()))
    return true;
  if (to == java::RuntimeClass{"Object"}) return from.isReference();
  if (const auto* runtime = from.as<java::RuntimeClass>(); to == java::RuntimeClass{"Buffer"})
    return runtime != nullptr && binding::packageOfRuntimeClass(runtime->name) == "java.nio";
  if (to == java::RuntimeClass{"AutoCloseable"})
    return from == to || isSubtype(from, java::kPointer);
  if (to == java::kPointer) {
    if (const auto* runtime = from.as<java::RuntimeClass>())
      return binding::extendsPointer(runtime->name);
    if (const binding::Class* generated = classes_.find(from))
      return generated->runtimeBase.has_value();
  }
  return classes_.isAssignable(from, to);
}

const java::Type* Overloads::implementerOf(const java::Type& interface,
                                           const java::Type& other) const {
  if (implementers_ == nullptr || !implementers_->contains(interface)) return nullptr;
  const Types& all = implementers_->at(interface);
  const auto found =
      std::ranges::find_if(all, [&](const java::Type& each) { return isSubtype(each, other); });
  return found == all.end() ? nullptr : &*found;
}

bool Overloads::fits(const Types& from, const Types& to) const {
  return std::ranges::equal(from, to, [&](const java::Type& one, const java::Type& other) {
    return isSubtype(one, other);
  });
}

/// The widest call that both take. `null` is only in it where it means something to the usual
/// method.
std::optional<Types> Overloads::sharedCall(const Method& usual, const Types& ofUsual,
                                           const Types& ofExtra) const {
  Types call;
  for (std::size_t i = 0; i < ofUsual.size(); ++i) {
    if (isSubtype(ofUsual[i], ofExtra[i])) {
      call.push_back(ofUsual[i]);
    } else if (isSubtype(ofExtra[i], ofUsual[i])) {
      call.push_back(ofExtra[i]);
    } else if (const java::Type* both = implementerOf(ofExtra[i], ofUsual[i])) {
      call.push_back(*both);
    } else if (i < usual.parameters.size() && usual.parameters[i].isNullable &&
               ofUsual[i].isReference() && ofExtra[i].isReference()) {
      call.emplace_back(java::NullType{});
    } else {
      return std::nullopt;
    }
  }
  return call;
}

/// The most specific of those that take the call as declared, or else with varargs spread. Null if
/// there is not one.
const Method* Overloads::choose(const std::vector<const Method*>& methods,
                                const Types& call) const {
  for (const bool isSpread : {false, true}) {
    std::vector<std::pair<const Method*, Types>> applicable;
    for (const Method* method : methods) {
      const std::optional<Types> types =
          isSpread ? spreadTypes(*method, call.size()) : declaredTypes(*method);
      if (!types || !fits(call, *types)) continue;
      // javac also compares the element types that the call has no argument for.
      applicable.emplace_back(
          method, isSpread ? spreadTypes(*method, call.size() + 1).value_or(*types) : *types);
    }
    if (applicable.empty()) continue;
    const auto isMostSpecific = [&](const auto& one) {
      return std::ranges::all_of(applicable,
                                 [&](const auto& other) { return fits(one.second, other.second); });
    };
    if (std::ranges::count_if(applicable, isMostSpecific) != 1) return nullptr;
    return std::ranges::find_if(applicable, isMostSpecific)->first;
  }
  return nullptr;
}

const Method* Overloads::standInFor(const Method& absent) const {
  const Types call = declaredTypes(absent);
  const Method* chosen = choose(methods_, call);
  return chosen != nullptr && fits(call, declaredTypes(*chosen)) ? chosen : nullptr;
}

const Method* Overloads::disturbedBy(const Method& extra) const {
  std::vector<const Method*> all = methods_;
  all.push_back(&extra);
  for (const Method* usual : methods_) {
    if (declaredTypes(*usual) == declaredTypes(extra)) return nullptr;  // It overrides this one.
  }
  for (const Method* usual : methods_) {
    const std::size_t longest = std::max(usual->parameters.size(), extra.parameters.size());
    for (std::size_t count = longest - std::min<std::size_t>(longest, 1); count <= longest + 1;
         ++count) {
      for (const Types& ofUsual : shapesOf(*usual, count)) {
        for (const Types& ofExtra : shapesOf(extra, count)) {
          const std::optional<Types> call = sharedCall(*usual, ofUsual, ofExtra);
          if (call && choose(methods_, *call) == usual && choose(all, *call) != usual) return usual;
        }
      }
    }
  }
  return nullptr;
}

}  // namespace sunda::plan
