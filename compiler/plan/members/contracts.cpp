#include "plan/members/contracts.hpp"

#include <llvm/ADT/StringExtras.h>

#include <algorithm>
#include <array>

namespace sunda::plan {
namespace {

using Function = api::Function;
using Kind = api::Type::Kind;
using types::canHoldAddresses;

bool startsWithVerb(llvm::StringRef name, std::string_view verb) {
  return name.starts_with_insensitive(verb) &&
         (name.size() == verb.size() || !llvm::isLower(name[verb.size()]));
}

/// All that there is to go by when the body is in a library.
bool isNamedForStoring(const std::string& name) {
  constexpr std::array<std::string_view, 10> verbs{"add",     "append",   "attach", "bind",
                                                   "connect", "install",  "push",   "register",
                                                   "set",     "subscribe"};
  return std::ranges::any_of(verbs,
                             [&](std::string_view verb) { return startsWithVerb(name, verb); });
}

bool isStored(const Function& function, const api::Parameter& parameter) {
  const api::Type& type = parameter.type;
  if (parameter.storage != api::Parameter::Storage::Unseen) return true;
  if (!type.is(Kind::Pointer) && !type.is(Kind::Reference)) return false;
  // An abstract class says nothing of the data that its implementations have.
  if (!canHoldAddresses(function.parent) && !function.isPure) return false;
  if (function.kind == Function::Kind::Constructor) {
    return type.is(Kind::Pointer) || (types::recordBehind(type) != function.parent &&
                                      (!type.target().isConst || function.hasBody));
  }
  if (function.kind != Function::Kind::Method || function.isConst) return false;
  if (type.is(Kind::Reference)) return !type.target().isConst && isNamedForStoring(function.name);
  // Text is nearly always copied, and keeping each string that a setter was ever given would be a
  // leak.
  if (type.target().is(api::Primitive::Char) && !function.hasBody) return false;
  return function.hasBody || isNamedForStoring(function.name);
}

/// Whether each call overwrites the one address that the call before stored.
bool replacesStored(const Function& function, const types::Contract& contract) {
  if (function.kind == Function::Kind::Constructor ||
      contract.stored.size() + contract.storedIfJava.size() != 1)
    return false;
  if (function.hasBody && !function.isVirtual) {
    return !contract.stored.empty() && function.parameters[contract.stored.front()].storage ==
                                           api::Parameter::Storage::Replacing;
  }
  return function.kind == Function::Kind::Method && function.parameters.size() == 1 &&
         startsWithVerb(function.name, "set");
}

bool mayBeJava(const api::Type& type) {
  if (type.isIndirect() && type.target().is(Kind::Function)) return true;
  return type.is(Kind::Pointer) && type.target().is(Kind::Record) &&
         type.target().record->isPolymorphic;
}

bool isNamed(const std::vector<std::string>& names, const Function& function, std::size_t index) {
  return std::ranges::any_of(
      names, [&](const std::string& name) { return rules::namesParameter(name, function, index); });
}

}  // namespace

types::Contract contractOf(const Function& function, const config::Rule& rule) {
  types::Contract contract{.returns = rule.returns, .isResultBound = function.isLifetimeBound};
  const bool isCopying =
      function.kind == Function::Kind::Constructor || function.operatorSymbol == "=";
  for (std::size_t i = 0; i < function.parameters.size(); ++i) {
    const api::Parameter& parameter = function.parameters[i];
    if (isNamed(rule.transient, function, i)) continue;
    if (isNamed(rule.takes, function, i)) {
      contract.taken.push_back(i);
    } else if (isNamed(rule.keeps, function, i) ||
               (!parameter.isProvenTransient && isStored(function, parameter))) {
      contract.stored.push_back(i);
    } else if (!parameter.isProvenTransient && mayBeJava(parameter.type)) {
      contract.storedIfJava.push_back(i);
    } else if (isCopying && canHoldAddresses(function.parent) &&
               canHoldAddresses(types::recordBehind(parameter.type))) {
      contract.copied.push_back(i);
    }
  }
  contract.replacesStored = replacesStored(function, contract);
  return contract;
}

types::Contract contractOfSetter(const api::Type& type, std::size_t index,
                                 const types::Declarations& declarations) {
  types::Contract contract{.placeIndices = index, .replacesStored = true};
  const api::Record* record = type.is(Kind::Record) ? type.record : nullptr;
  const auto family = record != nullptr ? declarations.traits(*record).family : std::nullopt;
  const bool isLibraryView = family == config::Family::Span || family == config::Family::Slice ||
                             family == config::Family::StringView;
  if (type.is(Kind::Pointer) || isLibraryView ||
      (record != nullptr && record->isStandard && record->isView)) {
    contract.stored = {index};
  } else if (canHoldAddresses(record)) {
    contract.copied = {index};
  }
  return contract;
}

}  // namespace sunda::plan
