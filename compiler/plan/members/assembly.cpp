#include "plan/members/assembly.hpp"

#include <fmt/format.h>

#include "binding/java/identifiers.hpp"
#include "binding/words.hpp"
#include "config/javacpp.hpp"
#include "plan/members/streams.hpp"
#include "types/inheritance.hpp"

namespace sunda::plan {
namespace {

/// A file's name has at most 255 bytes, and a callback's class needs `NAME$Upcalls$.class`.
constexpr std::size_t kLongestName = 240;
constexpr std::size_t kShortenedName = 100;

std::string fittingFileName(const std::string& name) {
  if (name.size() <= kLongestName) return name;
  std::size_t length = kShortenedName;
  while ((name[length] & 0xC0) == 0x80) --length;  // Back to the start of a UTF-8 character.
  return name.substr(0, length) + "_" + binding::digestOf(name).substr(0, 6);
}

}  // namespace

binding::SubjectId Assembly::subject(const api::Declaration& declaration, const std::string& kind) {
  return binding.add(
      {.name = declaration.qualifiedName,
       .kind = kind,
       .location = fmt::format("{}:{}", declaration.location.file, declaration.location.line)});
}

bool Assembly::isSkipped(const config::Rule& rule, binding::SubjectId subject) {
  if (rule.skip.value_or(false)) binding.leaveOut(subject, rules::skippedBy(rule));
  return rule.skip.value_or(false);
}

types::BoundCallable Assembly::bind(const binding::Class& owner, const types::Callable& callable) {
  types::BoundCallable bound = types::bindCallable(owner, callable, context);
  if (!bound.problem.empty()) binding.leaveOut(callable.method.subject, bound.problem);
  binding::append(bound.methods, streamOverloads(owner, callable, context, bound.methods));
  if (bound.requests.empty()) return bound;
  for (const java::Type& type : bound.requests) resolve(type);
  for (binding::Method& method : bound.methods) resolve(method);
  return bound;
}

void Assembly::add(binding::Class& owner, const types::Callable& callable) {
  std::ranges::move(bind(owner, callable).methods, std::back_inserter(owner.methods));
}

void Assembly::build(binding::Class& owner, const std::function<void(types::ClassBuilder&)>& fill) {
  types::Needs needs;
  types::ClassBuilder builder(owner, needs, context);
  fill(builder);
  for (const java::Type& type : needs.requests) resolve(type);
  if (!needs.requests.empty()) resolve(owner);
  for (binding::Class& nested : needs.nestedClasses)
    resolve(binding.classes.add(std::move(nested)));
  for (api::ReportEntry& entry : needs.omissions) binding.add(std::move(entry));
  binding::append(binding.capabilities, needs.capabilities);
}

types::Converted<types::Result> Assembly::result(const api::Type& type, const types::Use& use) {
  types::Converted<types::Result> converted = types::resultFor(type, use, context);
  if (!converted) return converted;
  for (types::ResultMapping& mapping : converted->mappings) resolve(mapping.type);
  return converted;
}

java::Type Assembly::resolve(const java::Type& type) {
  if (!type.hasRequest()) return type;
  if (const auto* array = type.as<java::Array>()) return resolve(array->element).array();
  if (const auto* generic = type.as<java::Generic>()) {
    return java::generic(
        generic->raw,
        binding::mapped(generic->arguments, [&](const java::Type& each) { return resolve(each); }));
  }
  return classFor(*type.as<java::ClassRequest>());
}

java::Type Assembly::classFor(const java::ClassRequest& request) {
  std::map<std::string, java::Type>& requested = binding.requestedClasses;
  if (requested.contains(request.key)) return requested.at(request.key);
  if (const auto inherited = context.inheritance().requested(request.key)) return *inherited;
  for (const java::Type& other : request.prerequisites) resolve(other);
  java::ClassRequest::Name name = request.name;
  for (auto& part : name) {
    if (auto* other = std::get_if<java::ClassRequest::NameOf>(&part))
      other->type = resolve(other->type);
  }
  // A class that this one is named after may have asked for it in turn.
  if (requested.contains(request.key)) return requested.at(request.key);

  const java::Type type =
      awardName(request, fittingFileName(java::className(java::wantedName(name))));
  requested.emplace(request.key, type);
  build(binding.classes.add({.type = type, .standsFor = request.cpp}),
        [&](types::ClassBuilder& builder) { types::fulfil(request, builder); });
  return type;
}

java::Type Assembly::awardName(const java::ClassRequest& request, const std::string& wanted) {
  const std::string key = request.key + " " + java::wantedName(request.name);
  const std::string name =
      reserved_.contains(key) ? reserved_.at(key) : binding::claimName(wanted, taken_);
  binding.requestedNames.emplace(key, name);
  const bool isLambda = request.role == java::ClassRequest::Role::Lambda;
  java::ClassName type{binding.package + (isLambda ? ".lambda" : ""), {name}};
  if (!isLambda && config.javacpp && config.javacpp->nestsClasses)
    type = binding.global.as<java::ClassName>()->nested(name);
  const binding::Precedents& precedents = context.names.precedents;
  if (precedents.clashing.contains(type)) type.names.back() += precedents.suffix;
  return type;
}

void Assembly::resolve(binding::Upcall& upcall) {
  upcall.result = resolve(upcall.result);
  for (java::Type& type : upcall.method.parameters) type = resolve(type);
  upcall.body =
      java::resolved(upcall.body, [this](const java::Type& type) { return resolve(type); });
}

void Assembly::resolve(binding::Method& method) {
  method.result = resolve(method.result);
  for (binding::Parameter& parameter : method.parameters) parameter.type = resolve(parameter.type);
  if (method.implements) method.implements = resolve(*method.implements);
  method.body =
      java::resolved(method.body, [this](const java::Type& type) { return resolve(type); });
}

void Assembly::resolve(binding::Class& type) {
  for (java::Type& interface : type.interfaces) interface = resolve(interface);
  if (type.upcallTarget) type.upcallTarget = resolve(*type.upcallTarget);
  for (binding::Upcall& upcall : type.upcalls) resolve(upcall);
  for (binding::Method& method : type.methods) resolve(method);
}

binding::Doc docOf(const api::Declaration& declaration, std::string cpp) {
  return {.comment = declaration.comment,
          .cpp = std::move(cpp),
          .isDeprecated = declaration.isDeprecated};
}

java::Annotations namespaceOf(const api::Declaration& declaration) {
  if (declaration.namespaces.empty() || declaration.parent != nullptr) return {};
  return {java::annotation("Namespace", binding::join(declaration.namespaces, "::"))};
}

}  // namespace sunda::plan
