#include "config/rule_keys.hpp"

#include <fmt/format.h>

#include <type_traits>

#include "config/new_name.hpp"
#include "support/digest.hpp"

namespace sunda::config {
namespace {

constexpr unsigned everyKind = kOtherDeclaration | kFunction | kClass | kTemplateInstance;

constexpr AppliesTo anything{everyKind, "anything"};
constexpr AppliesTo functions{kFunction, "functions"};
constexpr AppliesTo functionsAndFields{kFunction | kOtherDeclaration, "functions and fields"};
constexpr AppliesTo enums{kOtherDeclaration, "enums"};
constexpr AppliesTo classes{kClass, "classes"};
constexpr AppliesTo classTemplates{kTemplateInstance, "class templates"};
// A misuse of these has a more exact message of its own, which names the template or the parameter.
constexpr AppliesTo templates{everyKind, "templates"};
constexpr AppliesTo parameters{everyKind, "parameters"};

std::optional<AppliesTo> stringViewIsAnyClass(const Rule& rule) {
  return rule.family == Family::StringView ? std::optional(classes) : std::nullopt;
}

std::vector<RuleKey> listKeys() {
  using namespace value;
  const Choices<EnumForm> enumForms = {{"enum", EnumForm::Enum}, {"strict", EnumForm::Strict}, {"int", EnumForm::Int}};
  const Choices<Returns> resultOwners = {{"owned", Returns::Owned},
                                         {"borrowed", Returns::Borrowed},
                                         {"independent", Returns::Independent},
                                         {"copy", Returns::Copy},
                                         {"keeping", Returns::Keeping}};
  const Choices<Family> families = {{"unique-pointer", Family::UniquePointer},
                                    {"shared-pointer", Family::SharedPointer},
                                    {"intrusive-pointer", Family::IntrusivePointer},
                                    {"span", Family::Span},
                                    {"optional", Family::Optional},
                                    {"string-view", Family::StringView},
                                    {"vector", Family::Vector},
                                    {"map", Family::Map},
                                    {"set", Family::Set},
                                    {"array", Family::Array},
                                    {"slice", Family::Slice},
                                    {"elements", Family::Elements}};
  return {
      {"match", Texts{&Rule::match}, anything, "names the declarations that the rule is about", /*selects=*/true},
      {"derived-from", Texts{&Rule::derivedFrom}, classes, "narrows the rule to classes with such a base",
       /*selects=*/true},
      {"skip", Flag{&Rule::skip}, anything, "leaves a declaration out"},
      {"only-if-used", Flag{&Rule::onlyIfUsed}, classes, "binds a class only if something bound uses it"},
      {"hidden", Flag{&Rule::hidden}, functions, "keeps a function for hand-written members to call"},
      {"overridable", Flag{&Rule::overridable}, classes, "says whether C++ sees the overrides of a Java subclass"},
      {"shifted", Flag{&Rule::shifted}, classes, "lets a later binding's class extend it from any offset"},
      {"rename", Text{&Rule::rename, checkNewName}, anything, "gives the Java name"},
      {"instantiate", Texts{&Rule::instantiate}, templates, "lists the template arguments to bind"},
      {"instantiate-each", Texts{&Rule::instantiateEach}, templates,
       "tries each matching class as the template argument"},
      {"enum", Choice<EnumForm>{&Rule::enumForm, enumForms}, enums, "says what an enum becomes in Java"},
      {"check", Text{&Rule::check}, functions, "names a C++ function that may refuse each call"},
      {"returns", Choice<Returns>{&Rule::returns, resultOwners}, functionsAndFields, "says who frees the result"},
      {"takes", Texts{&Rule::takes}, parameters, "lists the arguments that C++ frees"},
      {"keeps", Texts{&Rule::keeps}, parameters, "lists the arguments whose address C++ stores"},
      {"transient", Texts{&Rule::transient}, parameters, "lists the arguments that C++ uses only during the call"},
      {"destroys", Texts{&Rule::destroys}, parameters, "lists the arguments that the call frees at once"},
      {"free", Text{&Rule::freedBy}, functions, "names the C++ function that frees the result"},
      {"invalidates", Texts{&Rule::invalidates}, parameters, "lists the arguments whose views the call ends"},
      {"not-null", Texts{&Rule::notNull}, parameters, "lists the arguments that must not be null"},
      {"length", Texts{&Rule::lengths}, functions, "says what gives the length of an argument or the result"},
      {"on-error", Text{&Rule::onError}, functionsAndFields, "gives what a callback returns to C++ when it has thrown"},
      {"borrows", Flag{&Rule::borrows}, classes, "says whether objects point into what they were made from"},
      {"critical", Flag{&Rule::critical}, functions, "vouches that a call is brief and never enters Java"},
      {"handle", Flag{&Rule::handle}, classes, "says that copies share their contents"},
      {"thread-bound", Flag{&Rule::threadBound}, classes, "ties each object to the thread that made it"},
      {"wakes-calls", Flag{&Rule::wakesCalls}, classes, "says that the destructor ends the calls that are blocked"},
      {"family", Choice<Family>{&Rule::family, families}, classTemplates,
       "names the standard type that a class behaves like", /*selects=*/false, stringViewIsAnyClass},
      {"as", Text{&Rule::crossesAs}, classes, "names the C++ type that Java sees instead"},
      {"accepts", Texts{&Rule::accepts}, classes, "lists the C++ types that Java may pass instead"},
      {"extends", Text{&Rule::extends, checkJavaPackage}, classes, "names a hand-written Java superclass"},
      {"cpp-members", File{&Rule::cppMembers}, classes, "names a header whose functions become methods"},
      {"java-members", File{&Rule::javaMembers}, classes, "names a Java class whose members are copied in"},
      {"pointer-types", Texts{&Rule::pointerTypes}, inProfile, "lists the Java types for a type's address"},
      {"value-types", Texts{&Rule::valueTypes}, inProfile, "lists the Java types for a type's values"},
      {"cast", Flag{&Rule::cast}, inProfile, "says that those Java types are the same memory"},
      {"define", Flag{&Rule::define}, inProfile, "binds a template instance even if nothing uses it"},
      {"constructible", Flag{&Rule::constructible}, inProfile, "says whether a class has its constructors"},
      {"macro-types", Texts{&Rule::macroTypes}, inProfile, "lists the types of a macro's result and parameters"},
      {"annotations", Texts{&Rule::annotations}, inProfile, "lists JavaCPP's annotations, such as a type's adapter"},
      {"lines", Texts{&Rule::lines}, inProfile, "has patterns for the first and last of some lines of a header"},
      {"java-text", Text{&Rule::javaText}, inProfile, "gives Java members in place of a declaration's own"},
  };
}

template <class T>
bool isSet(const std::optional<T>& value) {
  return value.has_value();
}

bool isSet(const std::vector<std::string>& values) { return !values.empty(); }

}  // namespace

bool RuleKey::isSetIn(const Rule& rule) const {
  return std::visit([&](const auto& typed) { return isSet(rule.*typed.member); }, type);
}

std::span<const RuleKey> ruleKeys() {
  static const std::vector<RuleKey> keys = listKeys();
  return keys;
}

void overlay(Rule& merged, const Rule& rule) {
  for (const RuleKey& key : ruleKeys()) {
    if (key.selects || !key.isSetIn(rule)) continue;
    std::visit([&](const auto& type) { merged.*type.member = rule.*type.member; }, key.type);
  }
  // Messages cite the rule that skips, or else the last one.
  if (rule.skip || !merged.skip.value_or(false)) merged.place = rule.place;
}

std::string digestRule(const Rule& rule, const std::function<std::string(std::string)>& spell) {
  std::vector<std::string> digests;
  for (const RuleKey& key : ruleKeys()) {
    if (!key.isSetIn(rule)) continue;
    if (const auto* file = std::get_if<value::File>(&key.type)) {
      const std::filesystem::path& path = *(rule.*file->member);
      digests.push_back(digestValues(key.name, spell(path), digestFile(path)));
    } else {
      digests.push_back(
          std::visit([&](const auto& type) { return digestValues(key.name, rule.*type.member); }, key.type));
    }
  }
  return digestValues(spell(rule.place), digests);
}

std::vector<std::string> idleKeyWarnings(const Rule& rule, unsigned matchedKinds) {
  std::vector<std::string> warnings;
  for (const RuleKey& key : ruleKeys()) {
    if (key.selects || !key.isSetIn(rule)) continue;
    const AppliesTo appliesTo = key.exception == nullptr ? key.appliesTo : key.exception(rule).value_or(key.appliesTo);
    if ((appliesTo.kinds & matchedKinds) != 0) continue;
    warnings.push_back(fmt::format("{}: `{}` is for {}, and this rule matches none. Correct its `match`.", rule.place,
                                   key.name, appliesTo.words));
  }
  return warnings;
}

}  // namespace sunda::config
