// Finds the functions, fields, variables and enumerators that each key names. A key leaves out `const` as it likes, and
// names a constructor by its class:
//
//     port::Crate(char*, port::Kilos)      is      port::Crate::Crate(const char*, Kilos)

#include <llvm/ADT/StringExtras.h>

#include <set>
#include <unordered_map>

#include "config/pattern.hpp"
#include "profile/members.hpp"

namespace sunda::profile {
namespace {

using api::Function;
using Kind = api::Type::Kind;

struct Member {
  std::string name;  ///< By which an ordinary rule matches only it.
  const api::Record* parent = nullptr;
  const Function* function = nullptr;
  api::Enumerator* enumerator = nullptr;
};

/// These say how JavaCPP calls a function, which Sunda works out by itself.
constexpr auto kNeedlessAnnotations = std::to_array<llvm::StringRef>(
    {"@Const", "@CriticalRegion", "@Function", "@NoException", "@NoOffset", "@Override", "@SharedPtr", "final"});

std::string inScopeOf(const api::Declaration& declaration, const std::string& name) {
  const std::string scope =
      declaration.parent != nullptr ? declaration.parent->qualifiedName : llvm::join(declaration.namespaces, "::");
  return scope.empty() ? name : scope + "::" + name;
}

bool isUnnamedInstance(const api::Type& type, const Mappings& mappings) {
  if (type.isIndirect()) return isUnnamedInstance(type.target(), mappings);
  return type.is(Kind::Record) && !type.record->templateName.empty() &&
         type.record->templateName != "std::basic_string" && !mappings.namedRecords.contains(type.record);
}

bool isSameButForConst(const api::Type& left, const api::Type& right) {
  if (left.kind != right.kind) return false;
  return left.isIndirect() ? isSameButForConst(left.target(), right.target()) : left.cpp == right.cpp;
}

std::string withoutConst(llvm::StringRef text) {
  text.consume_front("const ");
  return config::normalised(text);
}

class Members {
 public:
  explicit Members(const Resolution& resolution) : resolution_(resolution) {
    const api::Api& api = resolution.api;
    for (const Function& function : api.functions) add(function, {exactNameOf(function), nullptr, &function});
    addAll(api.variables);
    addAll(api.typedefs);
    for (const api::Record& record : api.records) {
      for (const Function& function : record.functions) add(function, {exactNameOf(function), &record, &function});
      addAll(record.fields);
      addAll(record.staticFields);
    }
    for (api::Enum& enumeration : resolution.api.enums) {
      for (api::Enumerator& enumerator : enumeration.enumerators) {
        const std::string name = inScopeOf(enumeration, enumerator.name);
        const std::string key = enumeration.isScoped ? enumeration.qualifiedName + "::" + enumerator.name : name;
        byName_[config::normalised(key)].push_back({name, enumeration.parent, nullptr, &enumerator});
      }
    }
  }

  [[nodiscard]] std::vector<Member> named(const Key& key) const {
    if (const api::Record* record = key.parameters ? recordNamed(key.head()) : nullptr) {
      return filtered(record->qualifiedName + "::" + record->name, {.parameters = key.parameters});
    }
    const api::Record* scope = recordNamed(key.scope);
    return filtered(scope != nullptr ? scope->qualifiedName + "::" + key.member : key.name(), key);
  }

  /// All the functions with the key's name, whatever their arguments.
  [[nodiscard]] std::vector<Member> namesakesOf(const Key& key) const {
    return named({.scope = key.scope, .member = key.member});
  }

 private:
  void add(const api::Declaration& declaration, const Member& member) {
    byName_[config::normalised(inScopeOf(declaration, declaration.name))].push_back(member);
    if (declaration.parent != nullptr && !declaration.parent->templateName.empty()) {
      byName_[config::normalised(declaration.parent->templateName + "::" + declaration.name)].push_back(member);
    }
  }

  template <class Declarations>
  void addAll(const Declarations& declarations) {
    for (const api::Declaration& each : declarations) add(each, {each.qualifiedName, each.parent});
  }

  [[nodiscard]] const api::Record* recordNamed(const std::string& text) const {
    const api::Type* type = resolution_.typeNamed(text);
    return type != nullptr && type->is(Kind::Record) ? type->record : nullptr;
  }

  [[nodiscard]] bool isWrittenAs(const api::Type& type, const std::string& text) const {
    const api::Type* named = resolution_.typeNamed(text);
    return named != nullptr ? isSameButForConst(*named, type) : withoutConst(text) == withoutConst(type.written);
  }

  [[nodiscard]] bool fits(const Function& function, const Key& key) const {
    const auto isType = [&](const api::Type& type, const std::string& text) { return isWrittenAs(type, text); };
    return (!key.templateArguments || std::ranges::equal(function.templateArguments, *key.templateArguments, isType)) &&
           (!key.parameters || std::ranges::equal(function.parameters, *key.parameters, isType, &api::Parameter::type));
  }

  [[nodiscard]] std::vector<Member> filtered(const std::string& name, const Key& key) const {
    const auto found = byName_.find(config::normalised(name));
    std::vector<Member> members = found == byName_.end() ? std::vector<Member>() : found->second;
    std::erase_if(members, [&](const Member& each) {
      return each.function != nullptr ? !fits(*each.function, key) : key.parameters || key.templateArguments;
    });
    return members;
  }

  const Resolution& resolution_;
  std::unordered_map<std::string, std::vector<Member>> byName_;
};

void applyAnnotations(const Entry& entry, const Member& member, Resolution& resolution) {
  for (const llvm::StringRef annotation : entry.rule.annotations) {
    const llvm::StringRef name = annotation.split('(').first.trim();
    if (name == "@Virtual" && member.function != nullptr && member.function->isVirtual) {
      resolution.rules.push_back({.match = {patternFor(member.parent->qualifiedName)}, .overridable = true});
    } else if (!llvm::is_contained(kNeedlessAnnotations, name)) {
      resolution.refuse(entry, "the annotation " + annotation.str(), "Sunda has no counterpart of it on a member.");
    }
  }
}

void refuseOtherSettings(const Entry& entry, const Member& member, Resolution& resolution) {
  for (const auto& [isSet, setting] : {std::pair{entry.rule.extends.has_value(), "base"},
                                       {entry.rule.constructible.has_value(), "purify"},
                                       {entry.rule.overridable.has_value(), "virtualize"}}) {
    if (isSet) resolution.refuse(entry, setting, "it is no class.");
  }
  if (member.function != nullptr && !member.function->isMacro && !entry.rule.macroTypes.empty()) {
    resolution.refuse(entry, "cppTypes", "it is a function, and has the types that it is declared with.");
  }
}

void apply(const Entry& entry, const std::vector<Member>& members, Resolution& resolution) {
  std::set<const api::Record*> owners;
  for (const Member& member : members) {
    if (member.enumerator == nullptr) {
      config::Rule& rule = resolution.addRule(entry, member.name);
      if (entry.rule.javaText) rule.skip = true;
    } else if (entry.rule.javaText || entry.rule.skip.value_or(false)) {
      // No ordinary rule is for an enumerator. One with no name is erased below.
      member.enumerator->name.clear();
    } else if (entry.rule.rename) {
      member.enumerator->name = *entry.rule.rename;
    }
    applyAnnotations(entry, member, resolution);
    refuseOtherSettings(entry, member, resolution);
    if (entry.rule.javaText && owners.insert(member.parent).second)
      resolution.texts[member.parent] += *entry.rule.javaText + "\n";
  }
}

}  // namespace

std::string exactNameOf(const Function& function) {
  std::vector<std::string> types;
  for (const api::Parameter& parameter : function.parameters) types.push_back(parameter.type.written);
  std::vector<std::string> arguments;
  for (const api::Type& argument : function.templateArguments) arguments.push_back(argument.written);
  return function.qualifiedName + (arguments.empty() ? "" : "<" + llvm::join(arguments, ", ") + ">") + "(" +
         llvm::join(types, ", ") + ")";
}

void resolveMembers(Resolution& resolution, const Mappings& mappings) {
  const Members members(resolution);
  std::set<const Function*> named;
  std::set<const Function*> byProducts;
  for (Entry& entry : resolution.entries) {
    const bool isType = !entry.key.parameters && resolution.typeNamed(entry.key.text) != nullptr;
    if (isType) continue;
    std::vector<Member> found = members.named(entry.key);
    // A macro with no value is no declaration, but text can take its place.
    const auto macro = resolution.api.namedMacros.find(entry.key.text);
    if (found.empty() && entry.rule.javaText && macro != resolution.api.namedMacros.end() && macro->second.isRoot) {
      found = {{entry.key.text}};
    }
    entry.isResolved |= !found.empty();
    apply(entry, found, resolution);
    for (const Member& member : found) named.insert(member.function);
    if (!entry.key.templateArguments || !entry.key.parameters) continue;
    // To make one overload's instance, the reader has made those of all. As in JavaCPP they stay, unless they would
    // need classes that nobody has asked for.
    const auto isUnnamed = [&](const api::Parameter& each) { return isUnnamedInstance(each.type, mappings); };
    for (const Member& member : members.namesakesOf(entry.key)) {
      if (member.function != nullptr && !member.function->templateArguments.empty() &&
          llvm::any_of(member.function->parameters, isUnnamed))
        byProducts.insert(member.function);
    }
  }
  const auto eraseByProducts = [&](std::vector<Function>& functions) {
    std::vector<Function> kept;
    for (Function& function : functions) {
      if (!byProducts.contains(&function) || named.contains(&function)) kept.push_back(std::move(function));
    }
    functions = std::move(kept);
  };
  for (api::Enum& enumeration : resolution.api.enums)
    std::erase_if(enumeration.enumerators, [](const api::Enumerator& each) { return each.name.empty(); });
  eraseByProducts(resolution.api.functions);
  for (api::Record& record : resolution.api.records) eraseByProducts(record.functions);
}

}  // namespace sunda::profile
