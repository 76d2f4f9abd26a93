// Decides which classes a function goes into. One may go into several:
//
//     friend std::ostream& operator<<(std::ostream&, const Pen&);
//
// is `shiftLeft` in the global class, and both `shiftLeft` and `toString` in Pen.

#include "plan/members/functions.hpp"

#include <algorithm>

#include "api/holders.hpp"
#include "binding/java/steps.hpp"
#include "plan/contracts/contracts.hpp"
#include "plan/members/conversion_operators.hpp"
#include "plan/members/subclass.hpp"
#include "plan/members/views.hpp"

namespace sunda::plan {
namespace {

using api::Function;
using binding::Method;
using cpp::code;
using types::Callable;
using types::recordBehind;
using Kind = api::Type::Kind;

bool isStream(const api::Type& type) {
  const api::Record* record = recordBehind(type);
  return type.is(Kind::Reference) && record != nullptr &&
         record->templateName == "std::basic_ostream";
}

/// A class's `operator<<` to a stream is its `toString`.
void addToString(const Function& function, const Callable& callable, Assembly& assembly) {
  if (function.operatorSymbol != "<<" || function.parameters.size() != 2 ||
      !isStream(function.parameters[0].type))
    return;
  const api::Type& printed = function.parameters[1].type.value();
  if (!printed.is(Kind::Record) || !assembly.context.hasOwnClass(printed.record)) return;
  const cpp::Code print =
      callable.expressions.front().with(cpp::kArguments, cpp::list({"out", cpp::kSelf}));
  const types::ResultMapping text{
      .type = java::kString, .value = java::step::takeString(java::kValue), .isCopy = true};
  assembly.add(assembly.classOf(*printed.record),
               {.name = "toString",
                .expressions = {code("sunda::print([&](std::ostream& out) {{ {}; }})", print)},
                .headers = {"print.hpp"},
                .resultConversion = types::Result{.cpp = cpp::kValue, .mappings = {text}},
                .method = {.rank = binding::Rank::Addition,
                           .subject = callable.method.subject,
                           .annotations = {{"Override"}},
                           .doc = callable.method.doc,
                           .overridesInherited = true}});
}

/// `operator<=>` is `compareTo`, whose result is negative, zero or positive.
void makeComparison(Callable& callable, const binding::Class& owner) {
  callable.result = types::intType();
  for (cpp::Code& expression : callable.expressions)
    expression = cpp::call("sunda::order", {expression});
  const bool isWithOwnClass = callable.kind == Method::Kind::Instance &&
                              callable.parameters.size() == 1 &&
                              recordBehind(callable.parameters[0].type) == owner.record;
  if (isWithOwnClass)
    callable.method.implements = java::generic(java::RuntimeClass{"Comparable"}, {owner.type});
}

/// `toString()` and `clone()` keep their names, so they must be able to override Object's.
void fitObjectMethods(Callable& callable, Assembly& assembly) {
  if (callable.kind != Method::Kind::Instance ||
      (callable.name != "toString" && callable.name != "clone"))
    return;
  auto result = assembly.result(callable.result, {.returns = callable.contract.returns});
  if (!result) return;  // Binding it fails for the same cause, and reports that.
  if (callable.name == "clone") {
    callable.method.overridesInherited = result->mappings.front().type.isReference();
    return;
  }
  std::erase_if(result->mappings,
                [](const types::ResultMapping& each) { return each.type != java::kString; });
  if (result->mappings.empty() ||
      !std::ranges::all_of(callable.parameters, &api::Parameter::hasDefault))
    return;
  callable.resultConversion = *result;
  callable.method.overridesInherited = true;
}

void addTo(binding::Class& owner, const Function& function, Callable callable, Assembly& assembly) {
  if (function.operatorSymbol == "<=>") makeComparison(callable, owner);
  fitObjectMethods(callable, assembly);
  assembly.add(owner, callable);
}

/// Makes a free function a method of the class, with its first operand of that class as `this`.
void addAsMethod(binding::Class& owner, const Function& function, Callable callable,
                 Assembly& assembly) {
  const auto isOwn = [&](const api::Parameter& parameter) {
    return recordBehind(parameter.type) == owner.record;
  };
  const auto receiver = std::ranges::find_if(function.parameters, isOwn);
  if (receiver == function.parameters.end()) return;
  const auto self = types::argumentFor(receiver->type, {}, assembly.context);
  if (!self) {
    assembly.binding.leaveOut(callable.method.subject, "It uses " + self.reason());
    return;
  }
  const std::ptrdiff_t position = receiver - function.parameters.begin();
  const auto index = static_cast<std::size_t>(position);
  callable.kind = Method::Kind::Instance;
  callable.receiverCpp = self->cpp;
  if (!receiver->type.isIndirect()) callable.variableArguments.reset();
  makeReceiver(callable.views, *receiver, index);
  callable.parameters.erase(callable.parameters.begin() + position);
  for (api::Parameter& parameter : callable.parameters) {
    if (parameter.holder == index) parameter.holder.reset();
    if (parameter.holder > index && parameter.holder != api::kResultAsHolder) --*parameter.holder;
  }
  cpp::Code arguments = code("{}{}", cpp::kSelf, cpp::kMoreArguments);
  if (index > 0) {
    std::vector<cpp::Code> each;
    for (api::Parameter& parameter : callable.parameters) {
      each.emplace_back(cpp::argument(each.size()));
      parameter.hasDefault = false;
    }
    each.insert(each.begin() + position, cpp::kSelf);
    arguments = cpp::list(each);
    callable.variableArguments.reset();
    // `2 * v` must not take `multiply(int)` from `v * 2`.
    callable.method.rank = binding::Rank::Alternative;
  }
  for (cpp::Code& expression : callable.expressions)
    expression = expression.with(cpp::kArguments, arguments);
  Function method = function;
  method.parameters = callable.parameters;
  method.kind = Function::Kind::Method;
  method.parent = owner.record;
  method.isConst = !receiver->type.isIndirect() || receiver->type.target().isConst;
  method.receiverFate = receiver->fate;
  method.isReceiverTransient = receiver->isProvenTransient;
  // The clauses stay those of the C++ function, whose declaration is shown beside them.
  const binding::Doc doc = callable.method.doc;
  planContract(callable, method, assembly.rules().of(function), assembly.context,
               assembly.deleters);
  callable.method.doc = doc;
  addTo(owner, function, std::move(callable), assembly);
}

const api::Record* firstOperandOf(const Function& function) {
  return function.parameters.empty() ? nullptr : recordBehind(function.parameters[0].type);
}

/// The class that a hand-written function is a member of, by the `cpp-members` rule that names its
/// file.
const api::Record* handWrittenOwner(const Function& function, const Assembly& assembly) {
  const auto namesFile = [&](const std::optional<std::filesystem::path>& file) {
    return file && *file == function.location.file;
  };
  if (std::ranges::none_of(assembly.config.rules, namesFile, &config::Rule::cppMembers))
    return nullptr;
  const auto isOwner = [&](const api::Record* record) {
    return namesFile(assembly.rules().of(*record).cppMembers);
  };
  const api::Record* first = firstOperandOf(function);
  if (assembly.context.hasOwnClass(first) && isOwner(first)) return first;
  const std::vector<const api::Record*>& records = assembly.context.selection.records;
  const auto owner = std::ranges::find_if(records, isOwner);
  return owner == records.end() ? nullptr : *owner;
}

/// A getter that only returns a field is a memory access.
void readInJava(const Function& function, Callable& callable, const binding::Class& owner,
                Assembly& assembly) {
  if (!function.returnedFieldOffset || function.parent != owner.record ||
      assembly.rules().of(function).check)
    return;
  const auto result = assembly.result(function.result);
  if (!result || !result->scalar) return;
  const binding::Slot offset =
      binding::measure("offset behind " + owner.record->type.cpp + "::" + function.cpp,
                       *function.returnedFieldOffset);
  callable.inJava = java::load(*result->scalar, java::binary(java::kSelf, java::Operator::Plus,
                                                             java::step::valueOf(offset)));
}

}  // namespace

void planMember(const Function& function, binding::Class& owner, Assembly& assembly) {
  std::optional<Callable> callable = callableFor(function, assembly);
  if (!callable) return;
  if (function.kind == Function::Kind::Friend) {
    addToString(function, *callable, assembly);
    addAsMethod(owner, function, *callable, assembly);
    addTo(assembly.global(), function, *callable, assembly);
    return;
  }
  planConversionOperator(function, *callable, owner, assembly);
  callable->method.virtualId = virtualIdOf(function, *owner.record);
  readInJava(function, *callable, owner, assembly);
  addTo(owner, function, *std::move(callable), assembly);
}

void planFreeFunction(const Function& function, Assembly& assembly) {
  const std::optional<Callable> callable = callableFor(function, assembly);
  if (!callable) return;
  addToString(function, *callable, assembly);
  if (const api::Record* owner = handWrittenOwner(function, assembly)) {
    (firstOperandOf(function) == owner ? addAsMethod : addTo)(assembly.classOf(*owner), function,
                                                              *callable, assembly);
    return;
  }
  addTo(assembly.global(), function, *callable, assembly);
  if (const auto subject = callable->method.subject; subject && !function.operatorSymbol.empty()) {
    assembly.binding[*subject].isOperatorOfClass =
        firstOperandOf(function) != nullptr && !function.parameters[0].type.is(Kind::Pointer);
  }
  std::vector<const api::Record*> classes = function.friendOf;
  if (function.operatorSymbol == "<=>" && classes.empty()) classes = {firstOperandOf(function)};
  for (const api::Record* record : classes) {
    if (assembly.context.hasOwnClass(record))
      addAsMethod(assembly.classOf(*record), function, *callable, assembly);
  }
}

}  // namespace sunda::plan
