#include "plan/members/views.hpp"

#include <llvm/ADT/StringExtras.h>

#include <algorithm>

#include "types/calls/views.hpp"
#include "types/common/shapes.hpp"
#include "types/family.hpp"

namespace sunda::plan {
namespace {

using api::Evidence;
using api::Function;
using types::ViewPlan;
using Constness = ViewPlan::Constness;
using Kind = api::Type::Kind;
using Kinship = ViewPlan::Kinship;

bool hasReceiver(const types::Callable& callable) {
  return callable.kind == binding::Method::Kind::Instance;
}

/// Whether it is a const object or number, or an array of them, whose view would refuse a write.
bool isConstObject(const api::Type& type, const types::Context& context) {
  bool isConst = type.isConst;
  const api::Type* element = &type;
  while (element->is(Kind::Array)) {
    element = &element->target();
    isConst |= element->isConst;
  }
  if (!element->is(Kind::Record))
    return isConst && (element->is(Kind::Primitive) || element->is(Kind::Enum));
  return isConst && context.hasClass(element->record) &&
         types::canBeConstant(*element->record, context);
}

/// Whether the name has one of these words, as `NextSibling` and `next_sibling` have "next".
bool hasWord(llvm::StringRef name, std::initializer_list<llvm::StringRef> words) {
  for (std::size_t start = 0, end = 1; start < name.size(); ++end) {
    if (end < name.size() && llvm::isLower(name[end])) continue;
    if (llvm::is_contained(words, name.slice(start, end).ltrim('_').lower())) return true;
    start = end;
  }
  return false;
}

/// Nothing but a name tells a node's child from its sibling. The safe default is a child, which
/// ends with it.
Kinship kinshipOf(const std::string& name, const Assembly& assembly) {
  const auto endsViews = [](const config::Rule& rule) { return !rule.invalidates.empty(); };
  if (std::ranges::none_of(assembly.config.rules, endsViews)) return Kinship::Untracked;
  if (hasWord(name, {"sibling", "next", "prev", "previous"})) return Kinship::Beside;
  return hasWord(name, {"parent", "owner", "document", "root", "clone", "copy"})
             ? Kinship::Elsewhere
             : Kinship::Under;
}

void planEndings(types::Callable& callable, const Function& function, const config::Rule& rule) {
  const auto add = [&](std::optional<std::size_t> index, std::string subject, bool isDeleted) {
    callable.views.endings.push_back({index, isDeleted});
    callable.method.doc.contract.push_back(
        {std::move(subject),
         isDeleted ? "ends if it is a view, as do the views that were got from it"
                   : "stays, but the views that were got from it end",
         Evidence::Rule});
  };
  if (hasReceiver(callable) && llvm::is_contained(rule.invalidates, "this"))
    add(std::nullopt, "this", /*isDeleted=*/false);
  for (std::size_t i = 0; i < function.parameters.size(); ++i) {
    const auto namesIt = [&](const std::string& name) {
      return rules::namesParameter(name, function, i);
    };
    if (std::ranges::none_of(rule.invalidates, namesIt)) continue;
    const std::string& name = function.parameters[i].name;
    // The first parameter of a free function stands for `this`.
    add(i, name.empty() ? "arg" + std::to_string(i) : name, hasReceiver(callable) || i > 0);
  }
}

/// Whether the class or a base has a public method that `matches`.
bool hasMethod(const api::Record& record, llvm::function_ref<bool(const Function&)> matches) {
  return std::ranges::any_of(record.functions,
                             [&](const Function& each) {
                               return each.kind == Function::Kind::Method &&
                                      each.access == api::Access::Public && matches(each);
                             }) ||
         std::ranges::any_of(
             record.bases, [&](const api::Base& base) { return hasMethod(*base.record, matches); });
}

bool isOwnIterator(const api::Record& record) {
  return hasMethod(record, [](const Function& each) { return each.operatorSymbol == "++"; });
}

void planEnd(ViewPlan& plan, const Function& function) {
  if (function.kind != Function::Kind::Method) return;
  const bool reads = llvm::is_contained({"*", "->"}, function.operatorSymbol);
  plan.refusesEnd = ((reads && function.parameters.empty()) || function.operatorSymbol == "++") &&
                    isOwnIterator(*function.parent);
  // Another function may give an iterator of the same class into another range.
  plan.givesPosition = llvm::is_contained({"begin", "cbegin", "end", "cend", "find", "lower_bound",
                                           "upper_bound", "erase", "insert"},
                                          function.name) &&
                       function.result.is(Kind::Record) && isOwnIterator(*function.result.record) &&
                       hasMethod(*function.parent, [](const Function& each) {
                         return each.name == "end" && each.parameters.empty();
                       });
}

bool isResultWatched(const types::Callable& callable, const Function& function,
                     const types::Context& context) {
  if (!function.result.isIndirect() && !function.result.is(Kind::Record)) return false;
  std::vector<const api::Record*> sources;
  if (hasReceiver(callable)) sources.push_back(function.parent);
  for (const api::Parameter& parameter : function.parameters) {
    if (parameter.type.isIndirect()) sources.push_back(types::recordBehind(parameter.type));
  }
  std::erase_if(sources, [&](const api::Record* each) {
    return !context.hasClass(each) || !types::mayOwn(*each, function.result, context);
  });
  if (sources.empty()) return false;
  const auto result =
      types::resultFor(function.result, {.returns = callable.contract.returns}, context);
  return result && std::ranges::any_of(sources, [&](const api::Record* each) {
           return types::isWatched(*each, function.result, result->dependence, context);
         });
}

void describeResult(types::Callable& callable, const Function& function,
                    const types::Context& context) {
  const auto add = [&](const char* fact, Evidence evidence) {
    callable.method.doc.contract.push_back({"result", fact, evidence});
  };
  if (isResultWatched(callable, function, context)) {
    add("ends when C++ moves or frees the element, text or object that it points into",
        Evidence::Observation);
  }
  if (!function.result.isIndirect() || !function.result.target().is(Kind::Record)) return;
  if (callable.views.result == Constness::Declared)
    add("refuses writes if it is a static object", Evidence::Observation);
  if (callable.views.kinship == Kinship::Beside || callable.views.kinship == Kinship::Elsewhere)
    add("is not deleted along with the node that it was got from", Evidence::Guess);
}

}  // namespace

void planViews(types::Callable& callable, const Function& function, const config::Rule& rule,
               Assembly& assembly) {
  ViewPlan& plan = callable.views;
  // Java has one method for a pair of twins, which must serve for const objects and for others.
  const auto [hasReceiverTwin, hasArgumentTwin] = function.views;
  plan.writesReceiver = hasReceiver(callable) && !function.isConst && !hasReceiverTwin &&
                        !function.returnedFieldOffset;
  plan.writesArguments = !hasArgumentTwin;
  if (function.result.isIndirect() && !hasReceiverTwin && !hasArgumentTwin)
    plan.result = constnessOf(function.result, assembly.context);
  planEndings(callable, function, rule);
  plan.lendsReceiver = hasReceiver(callable) && !function.isReceiverTransient;
  plan.lendsReferences = true;
  // It takes a thunk for each range, which a preset has hundreds of.
  if (!assembly.config.hasNameTable) planEnd(plan, function);
  if (function.kind == Function::Kind::Constructor) return;

  plan.kinship = kinshipOf(function.name, assembly);
  plan.adoptsNodes = plan.kinship != Kinship::Untracked && hasReceiver(callable) &&
                     hasWord(function.name, {"add", "append", "insert", "link", "prepend", "push"});
  describeResult(callable, function, assembly.context);
}

void planViewOfField(types::Callable& getter, const api::Field& field, const api::Type& type,
                     const Assembly& assembly) {
  ViewPlan& plan = getter.views;
  const bool isObject = type.is(Kind::Record) && assembly.context.hasClass(type.record);
  plan.isInPlace = !field.type.isReference() && (isObject || type.is(Kind::Array));
  plan.result = constnessOf(field.type, assembly.context);
  if (!plan.isInPlace) plan.kinship = kinshipOf(field.name, assembly);
}

Constness constnessOf(const api::Type& declared, const types::Context& context) {
  if (!isConstObject(declared.isIndirect() ? declared.target() : declared, context))
    return Constness::Writable;
  return declared.isIndirect() ? Constness::Declared : Constness::Constant;
}

void makeReceiver(ViewPlan& plan, const api::Parameter& receiver, std::size_t index) {
  plan.writesReceiver =
      plan.writesArguments && receiver.type.isIndirect() && !receiver.type.target().isConst;
  for (ViewPlan::Ending& ending : plan.endings) {
    if (ending.parameter == index) ending.parameter.reset();
    if (ending.parameter && *ending.parameter > index) --*ending.parameter;
  }
}

}  // namespace sunda::plan
