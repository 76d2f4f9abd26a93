#include "types/declarations.hpp"

#include <fmt/format.h>
#include <llvm/ADT/StringExtras.h>

#include <algorithm>
#include <unordered_map>

#include "binding/words.hpp"
#include "config/new_name.hpp"
#include "support/error.hpp"
#include "types/common/primitive.hpp"
#include "types/family.hpp"
#include "types/inheritance.hpp"

namespace sunda::types {
namespace {

using Kind = api::Type::Kind;

/// File systems allow 255 bytes, and a nested class adds its own name to its file's.
constexpr std::size_t kLongestName = 150;

}  // namespace

struct Declarations::Cache {
  std::unordered_map<const api::Record*, Traits> traits;
  std::unordered_map<const api::Enum*, bool> takesInteger;
  std::optional<std::unordered_map<const api::Record*, const api::Record*>> intrusivePointers;
};

Declarations::Declarations(const api::Api& api, rules::Rules& rules, const Inheritance& inheritance)
    : api_(api), rules_(rules), inheritance_(inheritance), cache_(std::make_shared<Cache>()) {}

bool Declarations::isInherited(const api::Record& record) const {
  return inheritance_.of(record) != nullptr;
}

const api::Record* Declarations::intrusivePointerTo(const api::Record& record) const {
  auto& pointers = cache_->intrusivePointers;
  if (!pointers) {
    pointers.emplace();
    for (const api::Record& pointer : api_.records) {
      if (pointer.templateArguments.empty()) continue;
      if (rules_.of(pointer).family != config::Family::IntrusivePointer) continue;
      const api::Type& element = pointer.templateArguments.front();
      if (element.is(Kind::Record)) pointers->emplace(element.record, &pointer);
    }
  }
  const auto found = pointers->find(&record);
  return found == pointers->end() ? nullptr : found->second;
}

const Traits& Declarations::traits(const api::Record& record) const {
  const auto known = cache_->traits.find(&record);
  if (known != cache_->traits.end()) return known->second;
  const config::Rule& rule = rules_.of(record);
  Traits own{.family = rule.family,
             .borrows = rule.borrows,
             .intrusivePointer = intrusivePointerTo(record),
             .crossesAs = rules_.substituteFor(record)};
  for (const api::Base& base : record.bases) {
    const Traits& inherited = traits(*base.record);
    own.isHandle |= inherited.isHandle;
    own.isThreadBound |= inherited.isThreadBound;
    own.wakesCalls |= inherited.wakesCalls;
    if (own.intrusivePointer == nullptr) own.intrusivePointer = inherited.intrusivePointer;
    if (!own.borrows) own.borrows = inherited.borrows;
  }
  own.isHandle = rule.handle.value_or(own.isHandle);
  own.isThreadBound = rule.threadBound.value_or(own.isThreadBound);
  own.wakesCalls = rule.wakesCalls.value_or(own.wakesCalls);
  return cache_->traits[&record] = own;
}

bool Declarations::takesInteger(const api::Enum& enumeration) const {
  const auto [known, isNew] = cache_->takesInteger.try_emplace(&enumeration);
  if (isNew) known->second = rules_.of(enumeration).enumForm != config::EnumForm::Strict;
  return known->second;
}

/// Types go before the template's name, and numbers after: `Matrix<float, 3, 4>` is
/// `FloatMatrix3_4`.
std::string Declarations::instanceName(const api::Record& record) const {
  std::string types;
  std::vector<std::string> numbers;
  for (std::size_t i = 0; i < record.significantArguments; ++i) {
    const api::Type& argument = record.templateArguments[i];
    if (argument.is(Kind::Constant)) {
      numbers.push_back(namePart(argument));
    } else {
      types += (argument.isConst ? "Const" : "") + namePart(argument);
    }
  }
  const bool standsAlone = types.empty() && !record.isStandard;
  return types + (standsAlone ? record.name : binding::camelCase(record.name)) +
         binding::join(numbers, "_");
}

std::string Declarations::wantedName(const api::Record& record) const {
  if (const auto* inherited = inheritance_.of(record)) return java::simpleName(inherited->type);
  if (const auto rename = renamed(record.type)) return rename->substr(rename->rfind('.') + 1);
  const Family* family = familyOf(record, *this);
  const api::Declaration* alias = namingAlias(record);
  std::string name = record.typedefName.empty() ? record.name : record.typedefName;
  if (alias != nullptr && hasJavaClass(record, *this)) {
    name = alias->name;
  } else if (family != nullptr) {
    name = family->name(record, *this);
  } else if (record.isStandard) {
    name = "Std" + binding::camelCase(instanceName(record));
  } else if (!record.templateName.empty()) {
    name = instanceName(record);
  }
  if (name.size() <= kLongestName) return name;
  return name.substr(0, kLongestName) + binding::digestOf(name).substr(0, 6);
}

std::string Declarations::namePart(const api::Type& type) const {
  switch (type.kind) {
    case Kind::Void: return "Void";
    case Kind::Primitive: return std::string(javaTypesOf(type.primitive).namePart);
    case Kind::Enum: return binding::capitalised(type.enumeration->name);
    case Kind::Record: return binding::capitalised(wantedName(*type.record));
    case Kind::Reference:
    case Kind::RvalueReference: return namePart(type.target());
    case Kind::Array: return namePart(type.target()) + "Array";
    case Kind::NullPointer: return "Null";
    case Kind::Function: return "Function";
    case Kind::MemberPointer: {
      std::string name = namePart(type.record->type);
      if (!type.target().is(Kind::Function)) return name + namePart(type.target()) + "Field";
      for (const api::Type& part : type.target().parts) name += namePart(part);
      return name + "Method";
    }
    case Kind::Constant: {
      const auto value = static_cast<std::int64_t>(type.length);
      return value < 0 ? fmt::format("Minus{}", -type.length) : std::to_string(value);
    }
    case Kind::Pointer: {
      const api::Type& target = type.target();
      if (target.is(Kind::Record) || target.is(Kind::Function)) return namePart(target);
      return (target.is(Kind::Void) ? "" : namePart(target)) + "Pointer";
    }
    default: return "";
  }
}

std::optional<std::string> Declarations::renamed(const api::Type& type) const {
  if (!type.is(Kind::Record)) return rules_.ofFunctionType(type).rename;
  const config::Rule& rule = rules_.of(*type.record);
  if (!rule.rename) return std::nullopt;
  return newName(rule, *type.record, type.record->templateArguments);
}

std::string Declarations::newName(const config::Rule& rule, const api::Declaration& declaration,
                                  const std::vector<api::Type>& arguments) const {
  const auto valueOf = [&](const std::string& key) -> std::string {
    if (key == "name") return declaration.name;
    if (key == "outer" && declaration.parent != nullptr) return wantedName(*declaration.parent);
    std::size_t index = 0;
    if (llvm::to_integer(key, index) && index < arguments.size()) return namePart(arguments[index]);
    throw InputError(
        fmt::format("{}: {} has nothing for the {{{}}} in `rename`. Narrow the rule's `match`.",
                    rule.place, declaration.qualifiedName, key));
  };
  const std::string name = config::fillPlaceholders(rule.rename.value_or(""), valueOf);
  if (const config::Problem problem = config::checkJavaPackage(name)) {
    throw InputError(fmt::format("{}: for {}, {} Or narrow the rule's `match`.", rule.place,
                                 declaration.qualifiedName, *problem));
  }
  return name;
}

const api::Declaration* namingAlias(const api::Record& record) {
  if (record.templateName.empty()) return nullptr;
  const auto found = std::ranges::find(record.aliases, nullptr, &api::Declaration::parent);
  return found == record.aliases.end() ? nullptr : &*found;
}

const api::Record* recordBehind(const api::Type& type) {
  const api::Type& target = type.isIndirect() ? type.target() : type;
  return target.is(Kind::Record) ? target.record : nullptr;
}

bool isPassedAsValue(const api::Type& type) {
  return !type.is(Kind::Reference) || type.target().isConst;
}

bool canHoldAddresses(const api::Record* record) {
  return record != nullptr &&
         (record->hasPointerMember || record->hasReferenceMember || record->isView ||
          record->hasUnknownMember || record->hasCallbackMember);
}

}  // namespace sunda::types
