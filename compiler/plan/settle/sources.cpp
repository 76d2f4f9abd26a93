// For `Any(const One&)` and `Any(const Many&)`, the three classes implement one interface:
//
//     interface AnyLike { Any toAny$(Temporaries temporaries$); long address(); }
//     class One implements AnyLike {
//       public Any toAny$(Temporaries temporaries$) { return temporaries$.add(new Any(this)); }
//     }

#include "plan/settle/sources.hpp"

#include <algorithm>
#include <array>
#include <set>
#include <unordered_set>

#include "binding/java/steps.hpp"
#include "binding/words.hpp"

namespace sunda::plan {
namespace {

using binding::Class;
using binding::Converts;
using binding::Method;
using java::Expr;
using java::kValue;
using java::Primitive;

struct Elements {
  java::RuntimeClass pointer;
  Primitive element;
};

constexpr std::array<Elements, 10> kElements{{{java::kPointer, Primitive::Byte},
                                              {java::kBytePointer, Primitive::Byte},
                                              {{"ShortPointer"}, Primitive::Short},
                                              {{"CharPointer"}, Primitive::Char},
                                              {{"IntPointer"}, Primitive::Int},
                                              {{"LongPointer"}, Primitive::Long},
                                              {{"CLongPointer"}, Primitive::Long},
                                              {{"SizeTPointer"}, Primitive::Long},
                                              {{"FloatPointer"}, Primitive::Float},
                                              {{"DoublePointer"}, Primitive::Double}}};

Expr temporary(const Class& target, std::vector<Expr> arguments) {
  return temporaries().call("add", {java::create(target.type, std::move(arguments))});
}

void addValue(Sources& sources, Source source) {
  if (std::ranges::count(sources.values, source.type, &Source::type) == 0)
    sources.values.push_back(std::move(source));
}

/// A view is made over a native copy of the array or string, which lasts as long as it does.
void addViewed(Sources& sources, const Class& target, const Method& constructor) {
  const java::Type& pointer = constructor.parameters[0].type;
  const auto* found = std::ranges::find_if(
      kElements, [&](const Elements& each) { return pointer == each.pointer; });
  if (found == kElements.end()) return;
  const Expr copy = temporaries().call(
      "copy", {java::blank(pointer), kValue,
               java::boolean(constructor.converts == Converts::WrittenElements)});
  const Expr count = temporaries().call("countOfCopy");
  const bool takesLong = constructor.parameters[1].type == Primitive::Long;
  const Expr view =
      temporary(target, {copy, takesLong ? java::cast(Primitive::Long, count) : count});
  if (constructor.converts == Converts::Text) addValue(sources, {java::kString, view});
  addValue(sources, {java::Type(found->element).array(), view});
}

Sources sourcesOf(const Class& target, const binding::Classes& classes) {
  Sources sources;
  for (const Method& method : target.methods) {
    if (method.converts == Converts::Nothing || method.converts == Converts::Argument ||
        !canConvertArguments(method))
      continue;
    addViewed(sources, target, method);
  }
  // A view takes a string whole, where its constructor from `const char*` would stop at a zero.
  for (const Method& method : target.methods) {
    if (method.converts != Converts::Argument || method.isHidden || method.isProtected) continue;
    const Source source{method.parameters[0].type, temporary(target, {kValue})};
    const Class* type = classes.find(source.type);
    if (type == nullptr) {
      addValue(sources, source);
    } else if (type->record != nullptr && !classes.isAssignable(source.type, target.type)) {
      sources.classes.push_back(source);
    }
  }
  return sources;
}

/// The classes that a conversion would be of use to, besides in copying them.
std::unordered_set<java::Type> takenAsValues(const binding::Classes& classes) {
  std::unordered_set<java::Type> taken;
  for (const Class& type : classes) {
    for (const Method& method : type.methods) {
      if (!canConvertArguments(method)) continue;
      for (const binding::Parameter& parameter : method.parameters) {
        if (parameter.isValue && !(method.isConstructor() && parameter.type == type.type))
          taken.insert(parameter.type);
      }
    }
  }
  return taken;
}

Source addInterface(const java::Type& target, const std::vector<Source>& sources,
                    const std::string& name, binding::Binding& binding) {
  const java::Type type = java::ClassName{binding.package + ".like", {name}};
  Method convert{.name = "as" + name + "$",
                 .result = target,
                 .parameters = {{.type = kTemporaries, .name = "temporaries$"}},
                 .doc = {.note = "Converts this object for one call. It is for generated code."}};
  // With one method alone, javac would take a lambda for it.
  const Method address{.name = "address",
                       .result = Primitive::Long,
                       .doc = {.note = "The address of the native object."}};
  binding.classes.add({.type = type,
                       .isInterface = true,
                       .doc = {.note = "A class, and those that C++ converts to it implicitly."},
                       .methods = {convert, address}});
  convert.doc = {};
  convert.annotations = {{"Override"}};
  const auto implement = [&](const java::Type& owner, const Expr& value) {
    Class& implementer = binding.classes.at(owner);
    implementer.interfaces.push_back(type);
    implementer.methods.emplace_back(convert).body = {java::returning(value)};
  };
  implement(target, java::kThis);
  for (const Source& source : sources)
    implement(source.type, source.conversion.with(kValue, java::kThis));
  return {type, Expr(kValue).call(convert.name, {temporaries()})};
}

}  // namespace

Expr temporaries() { return java::variable("temporaries$"); }

bool canConvertArguments(const Method& method) {
  return method.subject && !method.isHidden && !method.isProtected;
}

SourcesByTarget planSources(binding::Binding& binding, Implementers& implementers) {
  const std::unordered_set<java::Type> taken = takenAsValues(binding.classes);
  std::set<std::string> names;
  std::vector<const Class*> targets;
  for (const Class& type : binding.classes) {
    names.insert(type.name().simple());
    for (const binding::Enum& enumeration : type.enums) names.insert(enumeration.name);
    if (type.record != nullptr && taken.contains(type.type)) targets.push_back(&type);
  }
  SourcesByTarget all;
  for (const Class* target : targets) {
    Sources sources = sourcesOf(*target, binding.classes);
    if (!sources.classes.empty()) {
      const std::string name =
          binding::claimName(binding::join(target->name().names, "") + "Like", names);
      sources.interface = addInterface(target->type, sources.classes, name, binding);
      implementers[sources.interface->type] = binding::mapped(sources.classes, &Source::type);
    }
    if (sources.interface || !sources.values.empty()) all.emplace(target->type, std::move(sources));
  }
  return all;
}

}  // namespace sunda::plan
