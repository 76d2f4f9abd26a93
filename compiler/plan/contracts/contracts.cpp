// Gives a function its contract: what C++ may do with each argument, and who frees the result.
//
//     void Log::setSink(Sink* sink);       sink: is kept alive by this object      a guess
//     Kiln* create() { return new Kiln; }  result: belongs to Java                 a proof
//
// A rule beats an attribute, and that a proof. With none of them, the default is what is safe.

#include "plan/contracts/contracts.hpp"

#include <fmt/format.h>

#include <algorithm>

#include "api/holders.hpp"
#include "binding/words.hpp"
#include "plan/contracts/parts.hpp"

namespace sunda::plan {
namespace {

using Function = api::Function;
using Kind = api::Type::Kind;
using types::canHoldAddresses;

bool isStatic(const Function& function) {
  return function.kind != Function::Kind::Method && function.kind != Function::Kind::Conversion &&
         function.kind != Function::Kind::Constructor;
}

/// In C's style, what a function works on comes first: `reader_set_input(Reader*, ...)`.
std::optional<std::size_t> handleOf(const Draft& draft) {
  const Function& function = draft.function;
  if (!isStatic(function) || function.parameters.size() < 2) return std::nullopt;
  const api::Type& type = function.parameters.front().type;
  const api::Record* record = types::recordBehind(type);
  const bool isHandle = type.isIndirect() && !type.target().isConst && record != nullptr &&
                        !draft.isHandle(record) && (!record->isStandard || record->isComplete) &&
                        (!record->isComplete || record->isAbstract || canHoldAddresses(record));
  return isHandle ? std::optional<std::size_t>(0) : std::nullopt;
}

}  // namespace

bool Draft::names(const std::vector<std::string>& listed, std::size_t index) const {
  return std::ranges::any_of(listed, [&](const std::string& name) {
    return rules::namesParameter(name, function, index);
  });
}

std::string Draft::nameOf(std::size_t index) const {
  const std::string& name = function.parameters[index].name;
  return name.empty() ? fmt::format("arg{}", index) : name;
}

std::string Draft::ruleFor(std::string_view key, std::size_t index) const {
  return fmt::format(R"({} = ["{}"])", key, nameOf(index));
}

std::string Draft::keeperName(const api::Parameter& parameter) const {
  if (parameter.isHeldGlobally) return "the library";
  if (parameter.holder == api::kResultAsHolder) return "the result";
  if (parameter.holder && *parameter.holder < function.parameters.size())
    return nameOf(*parameter.holder);
  if (!isStatic(function)) return "this object";
  if (contract.handle) return nameOf(*contract.handle);
  return types::recordBehind(function.result) != nullptr ? "the result" : "the library";
}

const api::Record* Draft::keeper() const {
  if (contract.handle) return types::recordBehind(function.parameters[*contract.handle].type);
  if (isStatic(function) || function.isConst || isHandle(function.parent)) return nullptr;
  // An abstract class says nothing of the data that its implementations have.
  const bool hasRoom = canHoldAddresses(function.parent) || function.isPure ||
                       function.parent->holdings.hasUniquePointers;
  return hasRoom ? function.parent : nullptr;
}

void planContract(types::Callable& callable, const Function& function, const config::Rule& rule,
                  const types::Declarations& declarations, const Deleters& deleters) {
  Draft draft{function, rule, declarations, deleters};
  draft.contract = {.returns = rule.returns, .isResultBound = function.isLifetimeBound};
  draft.contract.handle = handleOf(draft);
  for (std::size_t i = 0; i < function.parameters.size(); ++i) {
    if (draft.names(rule.transient, i)) {
      draft.clauses.push_back(
          {draft.nameOf(i), "is used only during the call", api::Evidence::Rule});
    } else if (!planTransfer(draft, i)) {
      planKeeping(draft, i);
      planSharedText(draft, i);
      planCopying(draft, i);
    }
  }
  planReceiverTransfer(draft);
  planResult(draft);
  draft.contract.replacesStored = isSetterOfOneValue(draft);
  callable.contract = std::move(draft.contract);
  binding::append(callable.method.doc.contract, draft.clauses);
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
