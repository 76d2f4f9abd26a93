// With `accepts = ["double"]` on Knots, `add(Knots other)` gets one more overload:
//
//     Course add(double other) { return add(new Knots(other)); }

#include <fmt/format.h>

#include <algorithm>
#include <unordered_map>

#include "plan/settle/inherited.hpp"
#include "plan/settle/parts.hpp"
#include "support/error.hpp"

namespace sunda::plan {
namespace {

using binding::Class;
using binding::Method;
using binding::Signature;

bool hasConstructorFrom(const Class& type, const java::Type& from) {
  return std::ranges::any_of(type.methods, [&](const Method& method) {
    return method.isConstructor() && method.parameters.size() == 1 &&
           method.parameters[0].type == from;
  });
}

class Converter {
 public:
  explicit Converter(const binding::Classes& classes) : classes_(classes) {
    for (const Class& type : classes) {
      for (const java::Type& from : type.accepted)
        conversions_[type.type].push_back({from, conversion(type, from)});
    }
    if (conversions_.empty()) return;
    for (const Class& type : classes) {
      for (const Method& method : type.methods) holders_[method.signature()].push_back({&type});
    }
  }

  void addTo(Class& type) {
    if (conversions_.empty() || type.isInterface) return;
    std::vector<Method> added;
    for (const Method& method : type.methods) {
      for (std::size_t turn = 0; turn < turnsOf(method); ++turn) {
        Method forwarder = converting(method, turn);
        if (!isFree(type, forwarder, method.signature())) continue;
        holders_[forwarder.signature()].push_back({&type, method.signature()});
        added.push_back(std::move(forwarder));
      }
    }
    std::ranges::move(added, std::back_inserter(type.methods));
  }

 private:
  struct Conversion {
    java::Type from;
    java::Expr expression;  ///< From kValue.
  };

  /// A method of some class, and the signature that it forwards to, if it does.
  struct Holder {
    const Class* type;
    std::optional<Signature> target = {};
  };

  /// A superclass or subclass may have the signature with another result, unless it forwards to the
  /// same method.
  [[nodiscard]] bool isFree(const Class& type, const Method& forwarder,
                            const Signature& target) const {
    const Signature signature = forwarder.signature();
    if (isObjectMethod(signature) || isPointerMethod(signature)) return false;
    const auto isInTheWay = [&](const Holder& holder) {
      const java::Type& other = holder.type->type;
      const bool isRelated =
          classes_.isAssignable(type.type, other) || classes_.isAssignable(other, type.type);
      return holder.type == &type ||
             (!forwarder.isConstructor() && isRelated && holder.target != target);
    };
    const auto found = holders_.find(signature);
    return found == holders_.end() || std::ranges::none_of(found->second, isInTheWay);
  }

  /// By a constructor, or by two where one accepting class is made from another.
  [[nodiscard]] java::Expr conversion(const Class& type, const java::Type& from) const {
    if (hasConstructorFrom(type, from)) return java::create(type.type, {java::kValue});
    for (const Class& inner : classes_) {
      if (!inner.accepted.empty() && hasConstructorFrom(inner, from) &&
          hasConstructorFrom(type, inner.type)) {
        return java::create(type.type, {java::create(inner.type, {java::kValue})});
      }
    }
    throw InputError(fmt::format(
        "{} has no constructor from {}. Take that type out of its `accepts` in sunda.toml.",
        java::describe(type.type), java::describe(from)));
  }

  [[nodiscard]] const std::vector<Conversion>* conversionsOf(
      const binding::Parameter& parameter) const {
    const auto found = conversions_.find(parameter.type);
    return found == conversions_.end() || !parameter.isValue ? nullptr : &found->second;
  }

  /// How many overloads it gets: as many as the most that one parameter accepts.
  [[nodiscard]] std::size_t turnsOf(const Method& method) const {
    std::size_t turns = 0;
    for (const binding::Parameter& parameter : method.parameters) {
      if (const auto* conversions = conversionsOf(parameter))
        turns = std::max(turns, conversions->size());
    }
    return method.subject && !method.isProtected && !method.isHidden ? turns : 0;
  }

  /// Each parameter takes the type that it accepts at this turn, or else its last.
  [[nodiscard]] Method converting(const Method& method, std::size_t turn) const {
    Method forwarder{.kind = method.kind,
                     .name = method.name,
                     .result = method.result,
                     .parameters = method.parameters,
                     .doc = {.cpp = method.doc.cpp, .isDeprecated = method.doc.isDeprecated},
                     .isExtra = true};
    std::vector<java::Expr> arguments;
    for (binding::Parameter& parameter : forwarder.parameters) {
      arguments.push_back(java::variable(parameter.name));
      if (const auto* conversions = conversionsOf(parameter)) {
        const Conversion& conversion = (*conversions)[std::min(turn, conversions->size() - 1)];
        arguments.back() = conversion.expression.with(java::kValue, arguments.back());
        parameter = {.type = conversion.from, .name = parameter.name};
      }
    }
    if (method.isConstructor()) {
      forwarder.delegation = java::callConstructor(java::kThis, arguments);
    } else {
      forwarder.body = {java::forwarding(method.result, java::callOwn(method.name, arguments))};
    }
    return forwarder;
  }

  const binding::Classes& classes_;
  std::unordered_map<Signature, std::vector<Holder>> holders_;
  std::unordered_map<java::Type, std::vector<Conversion>>
      conversions_;  ///< By the accepting class.
};

}  // namespace

void addConversions(binding::Binding& binding) {
  Converter converter(binding.classes);
  for (Class& type : binding.classes) converter.addTo(type);
}

}  // namespace sunda::plan
