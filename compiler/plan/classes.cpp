#include <algorithm>

#include "binding/text.hpp"
#include "plan/constructors.hpp"
#include "plan/functions.hpp"
#include "plan/passes.hpp"
#include "support/error.hpp"
#include "types/family.hpp"

namespace sunda::plan {
namespace {

using binding::Method;

/// As JavaCPP marks them: classes with both data of their own and a base or a constructor.
bool hasNoOffsets(const api::Record& record) {
  std::uint64_t inherited = record.bases.empty() ? 1 : 0;
  for (const api::Base& base : record.bases) inherited += base.record->type.size;
  const auto isWrittenConstructor = [](const api::Function& function) {
    return function.kind == api::Function::Kind::Constructor && !function.isImplicit;
  };
  return record.type.size > inherited &&
         (!record.bases.empty() || std::ranges::any_of(record.functions, isWrittenConstructor));
}

std::string annotationsOf(const binding::Class& type, Planner& planner) {
  const api::Record& record = *type.record;
  std::string annotations = type.name == record.name ? namespaceAnnotation(record)
                                                     : "@`Name`(" + binding::javaString(record.qualifiedName) + ") ";
  if (!record.isComplete) annotations += "@`Opaque` ";
  if (hasNoOffsets(record)) annotations += "@`NoOffset` ";
  if (type.outer == nullptr)
    annotations += "@`Properties`(inherit = " + planner.binding().preset->marker() + ".class) ";
  return annotations;
}

void addCastConstructor(binding::Class& type) {
  type.methods.insert(type.methods.begin(),
                      {.kind = Method::Kind::Constructor,
                       .parameters = {{.type = "`Pointer`", .name = "p"}},
                       .body = {"super(p);"},
                       .rank = binding::Rank::Fixed,
                       .doc = {.note = "Pointer cast constructor: the same object, as this class."}});
}

void addEmptyConstructor(binding::Class& type) {
  type.methods.push_back({.kind = Method::Kind::Constructor,
                          .body = {"super((`Pointer`) null);"},
                          .rank = binding::Rank::Fixed,
                          .doc = {.note = "A null pointer, for a function to fill in."}});
}

void planClass(binding::Class& type, Planner& planner) {
  const api::Record& record = *type.record;
  type.subject = planner.subject(record, "class");
  planner.binding()[*type.subject].java = {binding::readable(type.marker())};
  type.doc = docOf(record, record.qualifiedName);
  type.annotations = annotationsOf(type, planner);
  addCastConstructor(type);
  const config::Rule& rule = planner.rules.of(record);
  if (rule.javaMembers) addJavaMembers(type, *rule.javaMembers);
  if (rule.extends) {
    const bool isQualified = rule.extends->find('.') != std::string::npos;
    type.handWrittenBase = "`" + (isQualified ? "" : planner.config.package + ".") + *rule.extends + "`";
  }
  for (const std::string& text : rule.accepts) {
    try {
      type.accepted.push_back(types::argumentFor(planner.rules.typeNamed(text, rule), {}, planner).forms.front().type);
    } catch (const types::Unsupported& unsupported) {
      throw InputError(rule.place + ": `accepts` names " + unsupported.what());
    }
  }
  const types::Family* family = types::familyOf(record, planner);
  std::set<std::string> familyMembers;
  if (family != nullptr) {
    family->addMembers(type, planner);
    if (!family->keepsDeclaredMembers(record, planner)) return;
    for (const Method& method : type.methods) familyMembers.insert(method.name);
    familyMembers.erase("");
  }
  if (!record.isComplete) addEmptyConstructor(type);
  planConstructors(type, planner);
  planFields(type, planner);
  planVariables(record.staticFields, type, planner);
  for (const api::Function& function : record.functions) {
    if (function.kind == api::Function::Kind::Constructor || function.access != api::Access::Public) continue;
    if (family != nullptr && familyMembers.contains(javaNameOf(function, planner.rules.of(function), planner)))
      continue;
    planMember(function, type, planner);
  }
  if (family == nullptr) planRange(type, planner);
}

}  // namespace

void planClasses(Planner& planner) {
  for (const api::Record* record : planner.records) planClass(planner.classOf(*record), planner);
}

}  // namespace sunda::plan
