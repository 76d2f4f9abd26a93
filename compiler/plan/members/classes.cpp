#include <algorithm>

#include "binding/words.hpp"
#include "plan/hand_written.hpp"
#include "plan/members/functions.hpp"
#include "plan/members/parts.hpp"
#include "plan/members/preset.hpp"
#include "support/error.hpp"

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

java::Annotations annotationsOf(const binding::Class& type, const binding::Names& names) {
  const api::Record& record = *type.record;
  java::Annotations annotations = namespaceOf(record);
  if (type.name().simple() != record.name)
    annotations = {java::annotation("Name", record.qualifiedName)};
  if (!record.isComplete) annotations.push_back({"Opaque"});
  if (hasNoOffsets(record)) annotations.push_back({"NoOffset"});
  if (!type.name().isNested())
    annotations.push_back({"Properties", {{"inherit", java::classLiteral(names.preset)}}});
  return annotations;
}

/// `asBase()` and a static `asBase(X)`, for a base that is virtual or that the class does not
/// extend.
void addBaseCasts(binding::Class& type, const types::Context& context) {
  for (const binding::Ancestor& ancestor : context.hierarchy.ancestors.at(type.record)) {
    const java::Type& base = context.classOf(*ancestor.record);
    if (base == type.base && !ancestor.isVirtual) continue;
    const auto asBase = [&](const java::Expr& wrapper) {
      return java::create(base, {java::cast(java::kPointer, wrapper)});
    };
    Method cast{.name = "as" + binding::capitalised(java::simpleName(base)),
                .result = base,
                .body = {java::returning(asBase(java::kThis))},
                .rank = binding::Rank::Addition,
                .doc = {.note = "The same object, as one of its bases."}};
    type.methods.push_back(cast);
    const java::Expr pointer = java::variable("pointer");
    const java::Expr isNull = java::binary(pointer, java::Operator::Equal, java::kNull);
    cast.kind = Method::Kind::Static;
    cast.parameters = {{.type = type.type, .name = "pointer"}};
    cast.body = {java::returning(java::conditional(isNull, java::kNull, asBase(pointer)))};
    type.methods.push_back(cast);
  }
}

void applyRule(const config::Rule& rule, binding::Class& type, Assembly& assembly) {
  if (rule.javaMembers) addJavaMembers(type, *rule.javaMembers);
  if (rule.javaText) addJavaText(type, *rule.javaText, assembly.config);
  if (rule.extends) {
    const std::size_t dot = rule.extends->rfind('.');
    const std::string package =
        dot == std::string::npos ? assembly.config.package : rule.extends->substr(0, dot);
    type.handWrittenBase = java::ClassName{package, {rule.extends->substr(dot + 1)}};
  }
  for (const std::string& text : rule.accepts) {
    const auto argument =
        types::argumentFor(assembly.rules().typeNamed(text, rule), {}, assembly.context);
    if (!argument) throw InputError(rule.place + ": `accepts` names " + argument.reason());
    type.accepted.push_back(assembly.resolve(argument->mappings.front().type));
  }
}

/// `taken` has the names of the members that the class's family gave it.
void planDeclaredMembers(binding::Class& type, const std::set<std::string>& taken,
                         Assembly& assembly) {
  const api::Record& record = *type.record;
  if (!record.isComplete) type.methods.push_back(binding::nullConstructor());
  planConstructors(type, assembly);
  for (const api::Field& field : record.fields) planField(field, type, assembly);
  for (const api::Variable& variable : record.staticFields) planVariable(variable, type, assembly);
  for (const api::Function& function : record.functions) {
    if (function.kind == api::Function::Kind::Constructor || function.access != api::Access::Public)
      continue;
    if (!taken.empty() &&
        taken.contains(javaNameOf(function, assembly.rules().of(function), assembly)))
      continue;
    planMember(function, type, assembly);
  }
}

}  // namespace

void planClass(binding::Class& type, Assembly& assembly) {
  const api::Record& record = *type.record;
  type.subject = assembly.subject(record, "class");
  assembly.binding[*type.subject].java = {{.owner = type.type}};
  type.doc = docOf(record, record.qualifiedName);
  type.annotations = annotationsOf(type, assembly.context.names);
  type.methods.push_back(
      binding::castConstructor("Pointer cast constructor: the same object, as this class."));
  addBaseCasts(type, assembly.context);
  applyRule(assembly.rules().of(record), type, assembly);

  const types::Family* family = types::familyOf(record, assembly.context);
  if (family == nullptr) {
    planDeclaredMembers(type, {}, assembly);
    assembly.build(type, planRange);
    return;
  }
  assembly.build(type, [&](types::ClassBuilder& builder) { family->addMembers(builder); });
  if (!family->keepsDeclaredMembers(record)) return;
  std::set<std::string> taken;
  for (const Method& method : type.methods) {
    if (!method.isConstructor()) taken.insert(method.name);
  }
  planDeclaredMembers(type, taken, assembly);
}

}  // namespace sunda::plan
