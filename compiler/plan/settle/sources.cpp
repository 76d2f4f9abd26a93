// For `Any(const One&)` and `Any(const Many&)`, the three classes implement one interface:
//
//     interface AnyLike { Any toAny$(Temporaries temporaries$); long address(); }
//     class One implements AnyLike {
//       public Any toAny$(Temporaries temporaries$) { return temporaries$.add(new Any(this)); }
//     }

#include "plan/settle/sources.hpp"

#include <fmt/format.h>

#include <algorithm>
#include <array>
#include <set>
#include <unordered_set>

#include "binding/java/steps.hpp"
#include "binding/words.hpp"
#include "plan/settle/latecomers.hpp"

namespace sunda::plan {
namespace {

using binding::Class;
using binding::Converts;
using binding::Method;
using java::Expr;
using java::kValue;
using java::Primitive;

/// javac searches all of a class's interfaces for each name in its code.
constexpr std::size_t kMostTargets = 32;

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

bool isOpen(const Method& method) {
  return method.subject && !method.isHidden && !method.isProtected;
}

bool isOpenConstructor(const Method& method, const Class& owner) {
  return method.isConstructor() && (owner.isInherited ? !method.isProtected : isOpen(method));
}

/// These headers need not mention an inherited class, which then has no record.
bool isOfRecord(const Class& type) {
  return type.record != nullptr || (type.isInherited && type.runtimeBase == java::kPointer);
}

/// The classes that have an operator for a type, by that type.
SourcesByTarget findOperators(const binding::Classes& classes) {
  SourcesByTarget all;
  for (const Class& type : classes) {
    for (const Method& method : type.methods) {
      if (!isImplicitOperator(method)) continue;
      std::vector<Source>& sources = all[method.result].classes;
      if (!sources.empty() && sources.back().type == type.type) continue;
      const Expr result = Expr(kValue).call(method.name);
      const bool isNew = method.result.isReference() && method.converts == Converts::Argument;
      sources.push_back(
          {type.type, isNew ? temporaries().call("add", {result}) : result, method.subject});
    }
  }
  return all;
}

/// `sources` has those by an operator to a standard class.
Sources sourcesOf(const Class& target, Sources sources, const binding::Classes& classes) {
  for (const Method& method : target.methods) {
    if (method.converts != Converts::Nothing && method.converts != Converts::Argument &&
        isOpenConstructor(method, target))
      addViewed(sources, target, method);
  }
  // A view takes a string whole, where its constructor from `const char*` would stop at a zero.
  for (const Method& method : target.methods) {
    if (!method.isConstructor() || method.converts != Converts::Argument || method.isHidden ||
        method.isProtected)
      continue;
    const Source source{method.parameters[0].type, temporary(target, {kValue}), method.subject};
    const Class* type = classes.find(source.type);
    if (type == nullptr) {
      addValue(sources, source);
    } else if (isOfRecord(*type) && !classes.isAssignable(source.type, target.type)) {
      sources.classes.push_back(source);
    }
  }
  return sources;
}

/// The classes that some method takes by value or const reference. Copying one does not count.
struct Taken {
  std::unordered_set<java::Type> byAny;
  /// By one that is no member of the class, of a subclass, or of another instance of its template.
  std::unordered_set<java::Type> byStranger;
};

Taken takenAsValues(const binding::Classes& classes) {
  const auto isKin = [&](const Class& owner, const Class& type) {
    for (const Class* each = &owner; each != nullptr; each = classes.baseOf(*each)) {
      if (each == &type || (each->record != nullptr && !each->record->templateName.empty() &&
                            each->record->templateName == type.record->templateName))
        return true;
    }
    return false;
  };
  Taken taken;
  for (const Class& owner : classes) {
    for (const Method& method : owner.methods) {
      if (!canConvertArguments(method)) continue;
      for (const binding::Parameter& parameter : method.parameters) {
        const Class* type = parameter.isValue ? classes.find(parameter.type) : nullptr;
        if (type == nullptr || type->record == nullptr ||
            (method.isConstructor() && type == &owner))
          continue;
        taken.byAny.insert(type->type);
        if (!isKin(owner, *type)) taken.byStranger.insert(type->type);
      }
    }
  }
  return taken;
}

using Targets = std::vector<std::pair<const Class*, Sources>>;

/// A matrix that converts to every fixed shape would give overloads to all their members.
void limitInterfaces(Targets& targets, const Taken& taken, binding::Binding& binding) {
  std::unordered_map<java::Type, std::size_t> counts;
  for (const auto& [target, sources] : targets) {
    for (const Source& source : sources.classes) ++counts[source.type];
  }
  for (auto& [target, sources] : targets) {
    if (taken.byStranger.contains(target->type)) continue;
    std::erase_if(sources.classes, [&](const Source& source) {
      if (counts[source.type] <= kMostTargets) return false;
      if (!source.subject) return true;
      reportLostCalls(
          binding, *source.subject,
          fmt::format("Java does not call it implicitly, since {} converts to over {} classes, and "
                      "only related classes take a {}. Call it yourself.",
                      java::simpleName(source.type), kMostTargets, target->name().simple()));
      return true;
    });
  }
}

/// An inherited class cannot be given an interface. So it needs overloads of its own, as a number
/// does, and so does any source of an inherited target that has no interface yet.
void setApartInherited(const Class& target, Sources& sources, const binding::Classes& classes) {
  std::erase_if(sources.classes, [&](const Source& source) {
    const bool fits = classes.at(source.type).isInherited
                          ? target.like && classes.isAssignable(source.type, *target.like)
                          : target.like || !target.isInherited;
    if (!fits) addValue(sources, source);
    return !fits;
  });
}

Method conversionOf(const java::Type& interface, const java::Type& target) {
  return {.name = "as" + java::simpleName(interface) + "$",
          .result = target,
          .parameters = {{.type = kTemporaries, .name = "temporaries$"}}};
}

/// Has the target and the sources implement the interface, where they are this binding's.
Source implement(const java::Type& interface, const java::Type& target,
                 const std::vector<Source>& sources, binding::Classes& classes) {
  Method convert = conversionOf(interface, target);
  convert.annotations = {{"Override"}};
  const auto addTo = [&](const java::Type& owner, const Expr& value) {
    Class& implementer = classes.at(owner);
    if (implementer.isInherited) return;
    implementer.interfaces.push_back(interface);
    implementer.methods.emplace_back(convert).body = {java::returning(value)};
  };
  if (classes.find(target) != nullptr) {
    addTo(target, java::kThis);
    classes.at(target).like = interface;
  }
  for (const Source& source : sources)
    addTo(source.type, source.conversion.with(kValue, java::kThis));
  return {interface, Expr(kValue).call(convert.name, {temporaries()})};
}

Source addInterface(const java::Type& target, const std::vector<Source>& sources,
                    const std::string& name, binding::Binding& binding) {
  const java::Type type = java::ClassName{binding.package + ".like", {name}};
  Method convert = conversionOf(type, target);
  convert.doc.note = "Converts this object for one call. It is for generated code.";
  // With one method alone, javac would take a lambda for it.
  const Method address{.name = "address",
                       .result = Primitive::Long,
                       .doc = {.note = "The address of the native object."}};
  binding.classes.add(
      {.type = type,
       .isInterface = true,
       .doc = {.note = "The classes that C++ takes for one type, by implicit conversion."},
       .methods = {convert, address}});
  return implement(type, target, sources, binding.classes);
}

std::set<std::string> namesOfTypes(const binding::Classes& classes) {
  std::set<std::string> names;
  for (const Class& type : classes) {
    names.insert(type.name().simple());
    for (const binding::Enum& enumeration : type.enums) names.insert(enumeration.name);
  }
  return names;
}

constexpr std::array kWidestFirst{Primitive::Double, Primitive::Float, Primitive::Long,
                                  Primitive::Int,    Primitive::Short, Primitive::Byte};

}  // namespace

Expr temporaries() { return java::variable("temporaries$"); }

bool canConvertArguments(const Method& method) {
  // Such a constructor stands for an operator or a template, and C++ converts to neither's source.
  const bool isConversion =
      method.isConstructor() && method.rank == binding::Rank::Addition && !method.isExtra;
  return isOpen(method) && !isConversion;
}

SourcesByTarget planSources(binding::Binding& binding, Implementers& implementers) {
  const Taken taken = takenAsValues(binding.classes);
  std::set<std::string> names = namesOfTypes(binding.classes);
  SourcesByTarget operators = findOperators(binding.classes);
  Targets targets;
  for (const Class& type : binding.classes) {
    if (taken.byAny.contains(type.type))
      targets.emplace_back(&type, sourcesOf(type, operators[type.type], binding.classes));
  }
  limitInterfaces(targets, taken, binding);
  SourcesByTarget all;
  for (auto& [target, sources] : targets) {
    setApartInherited(*target, sources, binding.classes);
    if (!sources.classes.empty()) {
      const std::string name = binding::join(target->name().names, "") + "Like";
      sources.interface =
          target->like ? implement(*target->like, target->type, sources.classes, binding.classes)
                       : addInterface(target->type, sources.classes,
                                      binding::claimName(name, names), binding);
      implementers[sources.interface->type] = binding::mapped(sources.classes, &Source::type);
    }
    if (sources.interface || !sources.values.empty()) all.emplace(target->type, std::move(sources));
  }
  return all;
}

bool isImplicitOperator(const Method& method) {
  return !method.isConstructor() && method.converts != Converts::Nothing;
}

SourcesByTarget findPlainSources(Plain kind, const binding::Classes& classes) {
  SourcesByTarget all = findOperators(classes);
  for (auto& [target, sources] : all)
    std::erase_if(sources.classes,
                  [&](const Source& each) { return classes.at(each.type).isInherited; });
  std::erase_if(all, [&](const auto& each) {
    if (each.second.classes.empty()) return true;
    return kind == Plain::Text ? each.first != java::kBytePointer : each.first.isReference();
  });
  if (kind == Plain::Text || all.empty()) return all;
  // If one operator was not built, its class cannot implement the interfaces that extend that one.
  for (std::size_t i = 1; i < kWidestFirst.size(); ++i) {
    const std::vector<Source> wider = all[kWidestFirst.at(i - 1)].classes;
    std::erase_if(all[kWidestFirst.at(i)].classes, [&](const Source& each) {
      return std::ranges::count(wider, each.type, &Source::type) == 0;
    });
  }
  std::erase_if(all, [](const auto& each) { return each.second.classes.empty(); });
  return all;
}

void addPlainInterfaces(SourcesByTarget& sources, binding::Binding& binding,
                        Implementers& implementers) {
  std::set<std::string> names = namesOfTypes(binding.classes);
  const auto add = [&](const java::Type& target, const std::string& word) {
    Sources& each = sources.at(target);
    each.interface =
        addInterface(target, each.classes, binding::claimName(word + "Like", names), binding);
    implementers[each.interface->type] = binding::mapped(each.classes, &Source::type);
    return each.interface->type;
  };
  if (sources.contains(java::kBytePointer)) add(java::kBytePointer, "String");
  std::optional<java::Type> wider;
  for (const java::Type number : kWidestFirst) {
    if (!sources.contains(number)) break;
    const java::Type interface = add(number, binding::capitalised(java::simpleName(number)));
    binding.classes.at(interface).base = std::exchange(wider, interface);
  }
}

}  // namespace sunda::plan
