// An earlier binding's classes are in this one's model, with signatures and no bodies. So a method
// is fitted to those that it inherits, and a parameter takes what converts to its class, as if the
// two were one binding. But nothing can be added to those classes, and so what would go there goes
// elsewhere.
#include <fmt/format.h>

#include "binding/java/steps.hpp"
#include "binding/words.hpp"
#include "plan/inherit/parts.hpp"
#include "types/inheritance.hpp"

namespace sunda::plan {
namespace {

namespace manifest = config::manifest;
using binding::Class;
using binding::Method;

constexpr java::Step kRegisterSubclasses{java::kLibrary, "registerSubclasses"};

class ClassReader {
 public:
  explicit ClassReader(const manifest::Java& java) {
    for (manifest::TypeIndex i = 0; i < java.types.size(); ++i)
      types_.push_back(types::typeAt(java, i));
  }

  [[nodiscard]] Class read(const manifest::Class& given) const {
    Class type{.type = types_.at(given.type)};
    type.base = typeAt(given.base);
    type.runtimeBase = typeAt(given.runtimeBase);
    type.like = typeAt(given.like);
    type.isInterface = given.isInterface;
    type.isExternal = type.isInherited = true;
    for (const manifest::TypeIndex each : given.interfaces)
      type.interfaces.push_back(types_.at(each));
    for (const manifest::TypeIndex each : given.accepted) type.accepted.push_back(types_.at(each));
    for (const std::string& name : given.enums)
      type.enums.push_back({.name = name, .valueType = java::Primitive::Int});
    for (const std::string& name : given.constants) type.constants.push_back({.name = name});
    for (const manifest::Method& method : given.methods) type.methods.push_back(read(method));
    return type;
  }

 private:
  [[nodiscard]] std::optional<java::Type> typeAt(std::optional<manifest::TypeIndex> index) const {
    return index ? std::optional(types_.at(*index)) : std::nullopt;
  }

  [[nodiscard]] Method read(const manifest::Method& given) const {
    Method method{.kind = static_cast<Method::Kind>(given.kind),
                  .name = given.name,
                  .result = types_.at(given.result),
                  .isProtected = given.isProtected,
                  .converts = static_cast<binding::Converts>(given.converts)};
    for (const manifest::Parameter& each : given.parameters) {
      method.parameters.push_back({.type = types_.at(each.type),
                                   .isVarargs = each.isVarargs,
                                   .isNullable = each.isNullable});
    }
    return method;
  }

  std::vector<java::Type> types_;
};

/// Lets an earlier binding's function give its result one of this binding's classes.
void listSubclasses(Assembly& assembly) {
  const types::Context& context = assembly.context;
  std::vector<binding::Cell> cells;
  for (const api::Record* record : context.selection.records) {
    const api::Record* base = context.hierarchy.superclassOf(*record);
    if (base == nullptr || !base->isPolymorphic || !context.isInherited(*base)) continue;
    cells.emplace_back(assembly.classOf(*base).name().binaryName());
    cells.emplace_back(binding::DescriptorOf{record});
  }
  if (cells.empty()) return;
  cells.insert(cells.begin(), std::ssize(cells) / 2);
  assembly.binding.classes.add(
      {.type = java::ClassName{assembly.binding.internalPackage(), {"Subclasses$"}},
       .doc = {.note = "The classes that extend another binding's. It is no part of the API."},
       .initializer = {kRegisterSubclasses(binding::Slot("subclasses", std::move(cells)))}});
}

/// A conversion is a constructor of its target, but for an inherited one a method of its source.
void addConversionsTo(const api::Record& target, Assembly& assembly) {
  const std::string name = "as" + binding::join(assembly.classOf(target).name().names, "") + "$";
  for (const api::Conversion& conversion : target.conversions) {
    if (conversion.isExplicit || !assembly.context.hasOwnClass(conversion.source)) continue;
    assembly.add(
        assembly.classOf(*conversion.source),
        {.name = name,
         .result = target.type,
         .expressions = {cpp::code("[&]() -> {} {{ return {}; }}()", target.type.cpp, cpp::kSelf)},
         .isConst = !conversion.mayChangeSource,
         .method = {.rank = binding::Rank::Addition,
                    .doc = {.note = "Converts, as C++ does implicitly. It is for generated code."},
                    .converts = binding::Converts::Argument}});
  }
}

/// The first inherited class that the record would extend, were that not at an offset.
const api::Record* lostSuperclassOf(const api::Record& record, const types::Context& context) {
  const binding::Hierarchy& hierarchy = context.hierarchy;
  const std::vector<binding::Ancestor>& ancestors = hierarchy.ancestors.at(&record);
  if (ancestors.empty() || hierarchy.superclassOf(record) != nullptr) return nullptr;
  const api::Record* base = ancestors.front().record;
  while (base != nullptr && !context.isInherited(*base)) base = hierarchy.superclassOf(*base);
  return base == nullptr || hierarchy.shifted.contains(base) ? nullptr : base;
}

void warnOfLostSuperclasses(Assembly& assembly) {
  const types::Context& context = assembly.context;
  std::set<const api::Record*> told;
  for (const api::Record* record : context.selection.records) {
    const api::Record* base = lostSuperclassOf(*record, context);
    if (base == nullptr || !told.insert(base).second) continue;
    const api::Record& first = *context.hierarchy.ancestors.at(record).front().record;
    assembly.binding.warnings.push_back(fmt::format(
        "{0} cannot extend {1} in Java, since that base is virtual or at an offset, and the "
        "binding "
        "{2} does not allow for that. Use as{3}(), or build {2} with a rule that has match = "
        "\"{4}\" "
        "and shifted = true.",
        record->qualifiedName, java::describe(context.classOf(first)),
        context.inheritance().of(*base)->ancestor->package,
        binding::capitalised(java::simpleName(context.classOf(first))), base->qualifiedName));
  }
}

}  // namespace

void addInheritedClasses(Assembly& assembly) {
  const types::Context& context = assembly.context;
  for (const auto& ancestor : assembly.config.ancestors) {
    const ClassReader reader(ancestor->java);
    for (const manifest::Class& given : ancestor->java.classes)
      assembly.binding.classes.add(reader.read(given));
  }
  for (const auto& [record, type] : context.names.classes) {
    Class& each = assembly.classOf(*record);
    if (each.isInherited) {
      each.record = record;
    } else if (!each.base && !context.hierarchy.shifted.contains(record)) {
      // The earlier binding's functions then take its objects.
      each.base = context.inheritance().opaqueClassOf(*record);
    }
  }
}

void relateToInherited(Assembly& assembly) {
  if (assembly.config.ancestors.empty()) return;
  const types::Context& context = assembly.context;
  listSubclasses(assembly);
  warnOfLostSuperclasses(assembly);
  if (assembly.config.hasNameTable) return;
  for (const api::Record& record : context.api().records) {
    if (context.hasClass(&record) && context.isInherited(record))
      addConversionsTo(record, assembly);
  }
}

}  // namespace sunda::plan
