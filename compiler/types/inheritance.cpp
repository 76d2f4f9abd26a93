#include "types/inheritance.hpp"

#include <filesystem>

namespace sunda::types {
namespace {

namespace manifest = config::manifest;

java::Primitive primitiveCalled(const std::string& keyword) {
  auto primitive = java::Primitive::Double;
  while (primitive != java::Primitive::Void && java::keywordOf(primitive) != keyword)
    primitive = java::Primitive(static_cast<int>(primitive) - 1);
  return primitive;
}

template <class Map>
auto* find(const Map& map, const typename Map::key_type& key) {
  const auto found = map.find(key);
  return found == map.end() ? nullptr : &found->second;
}

}  // namespace

Inheritance::Inheritance(const config::Config& config, const api::Api& api) : config_(config) {
  for (const auto& ancestor : config.ancestors) {
    for (const api::Record& record : api.records) match(record, *ancestor);
    for (const api::Enum& enumeration : api.enums) {
      if (const auto* known = find(ancestor->target.types.enums, enumeration.qualifiedName))
        enums_.try_emplace(&enumeration, typeAt(ancestor->java, known->type), known->isPartial);
    }
  }
}

void Inheritance::match(const api::Record& record, const config::Ancestor& ancestor) {
  const manifest::Record* known = find(ancestor.target.types.records, record.qualifiedName);
  if (known == nullptr) return;
  const java::Type type = typeAt(ancestor.java, known->type);
  if (record.isComplete && known->header.empty()) {
    opaque_.emplace(&record, type);
    return;
  }
  // Two C libraries may each have a `struct node`, as long as no file includes both.
  if (record.isComplete && record.templateName.empty() && !record.isStandard &&
      known->header != headerNameOf(record))
    return;
  const Record inherited{type, typeAt(ancestor.java, known->superclass), known, &ancestor};
  Record& chosen = records_.try_emplace(&record, inherited).first->second;
  if (chosen.facts->header.empty() && !known->header.empty()) chosen = inherited;
}

const Inheritance::Record* Inheritance::of(const api::Record& record) const {
  return find(records_, &record);
}

const Inheritance::Enum* Inheritance::of(const api::Enum& enumeration) const {
  return find(enums_, &enumeration);
}

std::optional<java::Type> Inheritance::opaqueClassOf(const api::Record& record) const {
  const java::Type* type = find(opaque_, &record);
  return type == nullptr ? std::nullopt : std::optional(*type);
}

std::optional<java::Type> Inheritance::requested(const std::string& key) const {
  for (const auto& ancestor : config_.ancestors) {
    if (const auto* index = find(ancestor->target.types.requests, key))
      return typeAt(ancestor->java, *index);
  }
  return std::nullopt;
}

java::Type typeAt(const manifest::Java& java, manifest::TypeIndex index) {
  using enum manifest::Type::Kind;
  const manifest::Type& type = java.types.at(index);
  std::vector<java::Type> parts;
  for (const manifest::TypeIndex part : type.parts) parts.push_back(typeAt(java, part));
  switch (type.kind) {
    case Primitive: return primitiveCalled(type.names.at(0));
    case Runtime: return java::RuntimeClass{type.names.at(0), type.names.at(1)};
    case Array: return parts.at(0).array();
    case Generic: return java::generic(parts.at(0), {parts.begin() + 1, parts.end()});
    default: return java::ClassName{type.package, type.names};
  }
}

std::optional<java::Type> typeAt(const manifest::Java& java,
                                 std::optional<manifest::TypeIndex> index) {
  return index ? std::optional(typeAt(java, *index)) : std::nullopt;
}

std::string headerNameOf(const api::Record& record) {
  if (!record.isComplete) return "";
  const std::string name = std::filesystem::path(record.location.file).filename();
  return name.empty() ? "<built-in>" : name;
}

}  // namespace sunda::types
