// Describes a C++ function as a callable: its Java name, and the C++ that calls it.

#include <fmt/format.h>
#include <llvm/ADT/StringRef.h>

#include <algorithm>

#include "binding/java/identifiers.hpp"
#include "binding/words.hpp"
#include "plan/contracts/contracts.hpp"
#include "plan/members/argument_checks.hpp"
#include "plan/members/callbacks.hpp"
#include "plan/members/functions.hpp"
#include "plan/members/parts.hpp"
#include "plan/members/twins.hpp"
#include "plan/members/views.hpp"
#include "plan/spare_names.hpp"
#include "types/common/primitive.hpp"
#include "types/common/text.hpp"

namespace sunda::plan {
namespace {

using api::Function;
using binding::Method;
using cpp::code;
using cpp::kArguments;
using Kind = api::Type::Kind;

bool isInstanceMethod(const Function& function) {
  return function.kind == Function::Kind::Method || function.kind == Function::Kind::Conversion;
}

/// The function's own type, to tell it from overloads that the same arguments would fit.
cpp::Code pointerType(const Function& function) {
  auto parameters = binding::mapped(
      function.parameters, [](const api::Parameter& each) { return cpp::Code(each.type.cpp); });
  if (function.isVariadic) parameters.emplace_back("...");
  const cpp::Code result = code("sunda::Id<{}>", cpp::spelling(function.result));
  if (!isInstanceMethod(function)) return code("{} (*)({})", result, cpp::list(parameters));
  return code("{} (sunda::Id<{}>::*)({}){}{}{}", result, function.parent->type.cpp,
              cpp::list(parameters), function.isConst ? " const" : "",
              function.isLvalueQualified ? " &" : "", function.isRvalueQualified ? " &&" : "");
}

cpp::Code receiverOf(const Function& function) {
  if (!function.isRvalueQualified) return cpp::kSelf;
  return code("static_cast<{}{}&&>({})", function.isConst ? "const " : "",
              function.parent->type.cpp, cpp::kSelf);
}

bool isOrDerives(const api::Record& record, const api::Record* base) {
  return &record == base || std::ranges::any_of(record.bases, [&](const api::Base& each) {
    return isOrDerives(*each.record, base);
  });
}

/// A builder's `Order&& with(...) &&` gives back its receiver. To move that into a new object, as
/// other `T&&` results are, would empty it for a program that drops the result.
api::Type resultOf(const Function& function) {
  api::Type result = function.result;
  const api::Record* record = types::recordBehind(result);
  if (function.isRvalueQualified && result.is(Kind::RvalueReference) && record != nullptr &&
      isOrDerives(*record, function.parent)) {
    result.kind = Kind::Reference;
  }
  return result;
}

/// A macro that is only another name for a function makes and frees what that one's name says.
Function asForContract(Function function) {
  function.qualifiedName = function.forwardsTo;
  function.name = function.forwardsTo.substr(function.forwardsTo.rfind(':') + 1);
  return function;
}

/// A plain call, and then one through a pointer in case that is ambiguous. Names are in parentheses
/// so that a function-like macro of the same name does not expand.
std::vector<cpp::Code> expressionsFor(const Function& function) {
  if (function.kind == Function::Kind::Friend) return {cpp::call(function.name, {kArguments})};
  if (function.kind == Function::Kind::Constructor)
    return {code("new {}({})", function.parent->type.cpp, kArguments)};
  if (function.isMacro) return {code("({})({})", function.cpp, kArguments)};
  if (!isInstanceMethod(function)) {
    return {code("({})({})", function.cpp, kArguments),
            code("static_cast<{}>(&{})({})", pointerType(function), function.cpp, kArguments)};
  }
  const cpp::Code self = receiverOf(function);
  return {code("({}.{})({})", self, function.cpp, kArguments),
          code("({}.*static_cast<{}>(&sunda::Id<{}>::{}))({})", self, pointerType(function),
               function.parent->type.cpp, function.cpp, kArguments)};
}

/// What a parameter takes, as far as Java can tell: `long long` is `long`, and any string is text.
std::string meaningOf(const api::Type& declared, const types::Declarations& declarations) {
  const api::Type& type = declared.value();
  if (type.is(Kind::Primitive)) {
    return fmt::format("number {} {} {}", fmt::underlying(types::javaTypesOf(type.primitive).value),
                       type.size, type.isUnsigned);
  }
  if (const std::optional<api::Primitive> unit = types::textUnitOf(declared, declarations)) {
    return fmt::format("text {}", fmt::underlying(*unit));
  }
  return type.is(Kind::Pointer) ? type.target().cpp + "*" : type.cpp;
}

std::string operationOf(const Function& function, const types::Declarations& declarations) {
  const bool isAlias = !function.isMacro && !function.forwardsTo.empty();
  std::string operation = isAlias ? function.forwardsTo : function.qualifiedName;
  for (const api::Parameter& parameter : function.parameters)
    operation += "," + meaningOf(parameter.type, declarations);
  return operation;
}

std::string conversionName(const Function& function, Assembly& assembly) {
  const auto result = assembly.result(function.result);
  if (!result) return "as";  // Binding it fails for the same cause, and reports that.
  return "as" +
         binding::capitalised(java::simpleName(assembly.resolve(result->mappings.front().type)));
}

bool mentions(const api::Type& type, const api::Type& part) {
  const auto inAny = [&](const std::vector<api::Type>& types) {
    return std::ranges::any_of(types, [&](const api::Type& each) { return mentions(each, part); });
  };
  return type.cpp == part.cpp || inAny(type.parts) ||
         (type.is(Kind::Record) && inAny(type.record->templateArguments));
}

/// `_float` for `item<float>()`. An argument that the parameters already show adds nothing.
std::string instanceSuffix(const Function& function, const types::Declarations& declarations) {
  std::string suffix;
  for (const auto& [index, argument] : llvm::enumerate(function.templateArguments)) {
    const auto showsIt = [&](const api::Parameter& parameter) {
      return mentions(parameter.type, argument);
    };
    if (function.proposal ? !llvm::is_contained(*function.proposal, index)
                          : std::ranges::any_of(function.parameters, showsIt))
      continue;
    const std::string part = declarations.namePart(argument);
    suffix += "_" + (argument.is(Kind::Primitive) ? llvm::StringRef(part).lower() : part);
  }
  return suffix;
}

}  // namespace

std::string javaNameOf(const Function& function, const config::Rule& rule, Assembly& assembly) {
  if (rule.rename) {
    const bool hasOwn = !function.templateArguments.empty() || function.parent == nullptr;
    return assembly.context.newName(
        rule, function, hasOwn ? function.templateArguments : function.parent->templateArguments);
  }
  if (function.kind == Function::Kind::Conversion) return conversionName(function, assembly);
  constexpr std::string_view kLiteral = "operator\"\"";
  if (function.name.starts_with(kLiteral))
    return java::methodName(function.name.substr(kLiteral.size()));
  if (!function.operatorSymbol.empty())
    return std::string(java::operatorName(function.operatorSymbol));
  const bool isListed =
      function.proposal || !rule.instantiate.empty() || !rule.instantiateEach.empty();
  return java::methodName(function.name +
                          (isListed ? instanceSuffix(function, assembly.context) : ""));
}

std::optional<types::Callable> callableFor(const Function& function, Assembly& assembly) {
  return callableFor(function, assembly.rules().of(function), assembly);
}

std::optional<types::Callable> callableFor(const Function& function, const config::Rule& rule,
                                           Assembly& assembly) {
  const binding::SubjectId subject =
      assembly.subject(function, function.isMacro ? "macro" : "function");
  assembly.binding[subject].entry.signature = function.signature;
  assembly.binding[subject].operation = operationOf(function, assembly.context);
  assembly.binding[subject].parameterWords = parameterWordsOf(function);
  if (!assembly.config.hasNameTable) assembly.binding[subject].originWord = originWordOf(function);
  if (function.proposal) assembly.proposals.insert(subject);
  if (assembly.isSkipped(rule, subject)) return std::nullopt;
  types::Callable callable{
      .kind = isInstanceMethod(function) ? Method::Kind::Instance : Method::Kind::Static,
      .parameters = function.parameters,
      .result = resultOf(function),
      .expressions = expressionsFor(function),
      .isConst = function.isConst,
      .isCritical = rule.critical.value_or(false),
      .method = {.subject = subject,
                 .annotations = namespaceOf(function),
                 .doc = docOf(function, function.signature),
                 .isHidden = rule.hidden.value_or(false)}};
  if (function.kind == Function::Kind::Constructor) callable.kind = Method::Kind::Constructor;
  if (function.isMacro || !function.forwardsTo.empty() || function.isRvalueQualified)
    callable.method.rank = binding::Rank::Yielding;
  if (function.forwardsTo.empty()) {
    planContract(callable, function, rule, assembly.context, assembly.deleters);
  } else {
    planContract(callable, asForContract(function), rule, assembly.context, assembly.deleters);
  }
  if (function.isRvalueQualified && !function.isConst) {
    callable.method.doc.contract.push_back(
        {"this", "is passed as by std::move, and may be left empty", api::Evidence::Attribute});
  }
  if (!rule.check) planTwin(callable, function, assembly);
  planArgumentChecks(callable, function, rule, assembly);
  planCallbacks(callable, function, rule, assembly);
  planViews(callable, function, rule, assembly);
  if (function.kind == Function::Kind::Constructor) return callable;
  addCheck(callable, function, rule);
  callable.name = javaNameOf(function, rule, assembly);
  if (callable.name.empty()) {
    assembly.binding.leaveOut(
        subject,
        "This operator has no Java name. Give it one with `rename` in a [[rule]] of sunda.toml.");
    return std::nullopt;
  }
  if (callable.name != function.name) {
    const std::string name =
        function.operatorSymbol.empty() ? function.name : "operator " + function.operatorSymbol;
    callable.method.annotations.push_back(java::annotation("Name", name));
  }
  return callable;
}

}  // namespace sunda::plan
