// Says in a manifest's terms what a binding has. members.cpp reads its classes back.
#include <fmt/format.h>

#include "binding/words.hpp"
#include "config/javacpp.hpp"
#include "plan/inherit/parts.hpp"
#include "plan/phases.hpp"

namespace sunda::plan {
namespace {

namespace manifest = config::manifest;
using Kind = manifest::Type::Kind;

/// Gives each type one place in a manifest's list.
class TypeList {
 public:
  explicit TypeList(manifest::Java& java) : java_(java) {
    for (manifest::TypeIndex i = 0; i < java.types.size(); ++i)
      indices_.emplace(keyOf(java.types[i]), i);
  }

  manifest::TypeIndex operator()(const java::Type& type) {
    if (const auto known = known_.find(type); known != known_.end()) return known->second;
    manifest::Type entry = entryOf(type);
    const auto [found, isNew] = indices_.try_emplace(keyOf(entry), java_.types.size());
    if (isNew) java_.types.push_back(std::move(entry));
    return known_[type] = found->second;
  }

  std::optional<manifest::TypeIndex> ifAny(const std::optional<java::Type>& type) {
    return type ? std::optional((*this)(*type)) : std::nullopt;
  }

 private:
  using Key = std::tuple<Kind, std::string, manifest::Texts, std::vector<manifest::TypeIndex>>;

  static Key keyOf(const manifest::Type& entry) { return manifest::Type::fields(entry); }

  manifest::Type entryOf(const java::Type& type) {
    if (const auto* runtime = type.as<java::RuntimeClass>())
      return {Kind::Runtime, "", {std::string(runtime->name), std::string(runtime->member)}, {}};
    if (const auto* name = type.as<java::ClassName>())
      return {Kind::Generated, name->package, name->names, {}};
    if (const auto* array = type.as<java::Array>())
      return {Kind::Array, "", {}, {(*this)(array->element)}};
    const auto* generic = type.as<java::Generic>();
    if (generic == nullptr) return {Kind::Primitive, "", {java::describe(type)}, {}};
    manifest::Type entry{Kind::Generic, "", {}, {(*this)(generic->raw)}};
    for (const java::Type& argument : generic->arguments) entry.parts.push_back((*this)(argument));
    return entry;
  }

  manifest::Java& java_;
  std::map<Key, manifest::TypeIndex> indices_;
  std::unordered_map<java::Type, manifest::TypeIndex> known_;
};

manifest::Method describe(const binding::Method& method, TypeList& indexOf) {
  manifest::Method entry{.name = method.name,
                         .kind = fmt::underlying(method.kind),
                         .result = indexOf(method.result),
                         .isProtected = method.isProtected,
                         .converts = fmt::underlying(method.converts)};
  for (const binding::Parameter& each : method.parameters)
    entry.parameters.push_back({indexOf(each.type), each.isVarargs, each.isNullable});
  return entry;
}

manifest::Class describe(const binding::Class& type, TypeList& indexOf) {
  manifest::Class entry{.type = indexOf(type.type),
                        .base = indexOf.ifAny(type.base),
                        .runtimeBase = indexOf.ifAny(type.runtimeBase),
                        .like = indexOf.ifAny(type.like),
                        .interfaces = binding::mapped(type.interfaces, std::ref(indexOf)),
                        .accepted = binding::mapped(type.accepted, std::ref(indexOf)),
                        .isInterface = type.isInterface,
                        .enums = binding::mapped(type.enums, &binding::Enum::name),
                        .constants = binding::mapped(type.constants, &binding::Constant::name)};
  for (const binding::Method& method : type.methods) {
    if (!method.isHidden && !method.isPrivate) entry.methods.push_back(describe(method, indexOf));
  }
  return entry;
}

}  // namespace

std::string layoutOf(const api::Record& record, const config::Config& config) {
  std::string outline = std::to_string(record.type.size);
  for (const api::Overridable& each : record.virtuals) outline += " " + each.method.name;
  // A preset may have left out the lines of some fields.
  if (config.javacpp && config.javacpp->hasProfile) return binding::digestOf(outline);
  std::string fields;
  for (const api::Field& field : record.fields)
    fields += fmt::format(" {}={}", field.name, field.offset);
  return binding::digestOf(outline) + binding::digestOf(fields);
}

manifest::Types describeTypes(const types::Declarations& declarations,
                              const binding::Selection& selection, const binding::Names& names,
                              const binding::Hierarchy& hierarchy,
                              const binding::Binding& candidates, const config::Config& config,
                              manifest::Java& java) {
  TypeList indexOf(java);
  const Deleters deleters(declarations, config.rules);
  manifest::Types types{.varyingAliases = varyingAliases(declarations.api())};
  std::set<std::string> pointers;
  for (const api::Record* record : selection.records) {
    const api::Record* base = hierarchy.superclassOf(*record);
    types.records[record->qualifiedName] = {
        .type = indexOf(names.classes.at(record)),
        .superclass =
            base == nullptr ? std::nullopt : std::optional(indexOf(names.classes.at(base))),
        .header = types::headerNameOf(*record),
        .layout = layoutOf(*record, config),
        .isShifted = hierarchy.shifted.contains(record),
        .isLentToJava = record->ownedMemory.isLentToJava,
        .freeing = deleters.factsOf(*record)};
    if (const api::Record* pointer = declarations.traits(*record).intrusivePointer)
      pointers.insert(pointer->type.cpp);
  }
  types.intrusivePointers.assign(pointers.begin(), pointers.end());
  for (const api::Enum* enumeration : selection.enums) {
    if (enumeration->name.empty() || declarations.rules().of(*enumeration).skip.value_or(false))
      continue;
    manifest::Enum& entry = types.enums[enumeration->qualifiedName];
    entry.isPartial = enumeration->isPartial;
    if (names.enums.contains(enumeration)) entry.type = indexOf(names.enums.at(enumeration));
  }
  for (const auto& [key, type] : candidates.requestedClasses) types.requests[key] = indexOf(type);
  return types;
}

void describeClasses(const binding::Binding& binding, manifest::Java& java) {
  TypeList indexOf(java);
  for (const binding::Class& type : binding.classes) {
    if (type.type == binding.global) {
      java.classes.push_back(describe({.type = type.type, .enums = type.enums}, indexOf));
    } else if (!type.isInherited && type.type != binding.preset &&
               type.name().package != binding.internalPackage()) {
      java.classes.push_back(describe(type, indexOf));
    }
  }
}

}  // namespace sunda::plan
