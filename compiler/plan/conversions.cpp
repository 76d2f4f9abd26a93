#include <fmt/format.h>

#include <algorithm>
#include <map>

#include "binding/text.hpp"
#include "plan/java_names.hpp"
#include "plan/plan.hpp"
#include "support/error.hpp"

namespace sunda::plan {
namespace {

using binding::Class;
using binding::Method;

bool extends(const Class* type, const Class* base) {
  return type != nullptr && (type == base || extends(type->base, base));
}

bool hasConstructorFrom(const Class& type, const std::string& java) {
  return std::ranges::any_of(type.methods, [&](const Method& method) {
    return method.kind == Method::Kind::Constructor && method.parameters.size() == 1 &&
           method.parameters[0].type == java;
  });
}

/// Adds the overloads that take what a parameter's class accepts.
class Converter {
 public:
  explicit Converter(binding::Binding& binding) : binding_(binding) {
    for (const Class& type : binding.classes) {
      for (const std::string& java : type.accepted)
        conversions_[type.marker()].push_back({java, conversion(type, java)});
    }
    if (conversions_.empty()) return;
    for (const Class& type : binding.classes) {
      for (const Method& method : type.methods) note(type, method, "");
    }
  }

  void addTo(Class& type) {
    if (conversions_.empty() || type.isInterface) return;
    std::vector<Method> added;
    for (const Method& method : type.methods) {
      for (std::size_t step = 0; step < stepsOf(method); ++step) {
        Method forwarder = converting(method, step);
        if (!isFree(type, forwarder, signatureOf(method))) continue;
        note(type, forwarder, signatureOf(method));
        added.push_back(std::move(forwarder));
      }
    }
    std::ranges::move(added, std::back_inserter(type.methods));
  }

 private:
  struct Conversion {
    std::string type;
    std::string expression;  ///< From `$0`.
  };

  /// A method of some class, and the signature that it forwards to, if it does.
  struct Holder {
    const Class* type;
    std::string target;
  };

  void note(const Class& type, const Method& method, std::string target) {
    holders_[signatureOf(method)].push_back({&type, std::move(target)});
  }

  /// A superclass or subclass may have the signature with another result, unless it forwards to the same method.
  [[nodiscard]] bool isFree(const Class& type, const Method& forwarder, const std::string& target) const {
    const std::string signature = signatureOf(forwarder);
    if (isObjectMethod(signature) || isPointerMethod(signature)) return false;
    const auto found = holders_.find(signature);
    return found == holders_.end() || std::ranges::none_of(found->second, [&](const Holder& holder) {
             const bool isRelated = forwarder.kind != Method::Kind::Constructor &&
                                    (extends(&type, holder.type) || extends(holder.type, &type));
             return holder.type == &type || (isRelated && holder.target != target);
           });
  }

  /// By a constructor, or by two where one accepting class is made from another.
  [[nodiscard]] std::string conversion(const Class& type, const std::string& java) const {
    if (hasConstructorFrom(type, java)) return "new " + type.marker() + "($0)";
    for (const Class& inner : binding_.classes) {
      if (!inner.accepted.empty() && hasConstructorFrom(inner, java) && hasConstructorFrom(type, inner.marker())) {
        return fmt::format("new {}(new {}($0))", type.marker(), inner.marker());
      }
    }
    throw InputError(fmt::format("{} has no constructor from {}. Take that type out of its `accepts` in sunda.toml.",
                                 binding::readable(type.marker()), binding::readable(java)));
  }

  [[nodiscard]] const std::vector<Conversion>* conversionsOf(const binding::Parameter& parameter) const {
    const auto found = conversions_.find(parameter.type);
    return found == conversions_.end() || !parameter.isValue ? nullptr : &found->second;
  }

  [[nodiscard]] std::size_t stepsOf(const Method& method) const {
    std::size_t steps = 0;
    for (const binding::Parameter& parameter : method.parameters) {
      if (const auto* conversions = conversionsOf(parameter)) steps = std::max(steps, conversions->size());
    }
    return method.subject && !method.isProtected && !method.isHidden ? steps : 0;
  }

  /// Every parameter that can be converted is, in step.
  [[nodiscard]] Method converting(const Method& method, std::size_t step) const {
    Method forwarder{.kind = method.kind,
                     .name = method.name,
                     .result = method.result,
                     .parameters = method.parameters,
                     .doc = {.cpp = method.doc.cpp, .isDeprecated = method.doc.isDeprecated},
                     .isExtra = true};
    std::vector<std::string> arguments;
    for (binding::Parameter& parameter : forwarder.parameters) {
      arguments.push_back(parameter.name);
      if (const auto* conversions = conversionsOf(parameter)) {
        const Conversion& conversion = (*conversions)[std::min(step, conversions->size() - 1)];
        arguments.back() = binding::fill(conversion.expression, parameter.name);
        parameter = {.type = conversion.type, .name = parameter.name};
      }
    }
    const bool isConstructor = method.kind == Method::Kind::Constructor;
    forwarder.body = {fmt::format("{}{}({});", isConstructor || method.result == "void" ? "" : "return ",
                                  isConstructor ? "this" : method.name, binding::join(arguments))};
    return forwarder;
  }

  binding::Binding& binding_;
  std::map<std::string, std::vector<Holder>> holders_;          ///< By signature.
  std::map<std::string, std::vector<Conversion>> conversions_;  ///< By the marker of the class that accepts them.
};

}  // namespace

void addConversions(binding::Binding& binding) {
  Converter converter(binding);
  for (Class& type : binding.classes) converter.addTo(type);
}

}  // namespace sunda::plan
