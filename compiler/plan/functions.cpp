#include "plan/functions.hpp"

#include <fmt/format.h>
#include <llvm/ADT/StringRef.h>

#include <algorithm>

#include "binding/text.hpp"
#include "plan/checks.hpp"
#include "plan/java_names.hpp"
#include "plan/lifetimes.hpp"
#include "plan/passes.hpp"
#include "plan/subclass.hpp"
#include "types/family.hpp"
#include "types/object.hpp"
#include "types/primitive.hpp"
#include "types/string.hpp"

namespace sunda::plan {
namespace {

using binding::Method;
using types::Callable;
using Function = api::Function;
using Kind = api::Type::Kind;

bool isInstanceMethod(const Function& function) {
  return function.kind == Function::Kind::Method || function.kind == Function::Kind::Conversion;
}

/// The function's own type, to tell it from overloads that the same arguments would fit.
std::string pointerType(const Function& function) {
  std::vector<std::string> parameters;
  parameters.reserve(function.parameters.size() + 1);
  for (const api::Parameter& parameter : function.parameters) parameters.push_back(parameter.type.cpp);
  if (function.isVariadic) parameters.emplace_back("...");
  const std::string result = "sunda::Id<" + types::spelling(function.result) + ">";
  if (!isInstanceMethod(function)) return fmt::format("{} (*)({})", result, binding::join(parameters));
  return fmt::format("{} (sunda::Id<{}>::*)({}){}{}", result, function.parent->type.cpp, binding::join(parameters),
                     function.isConst ? " const" : "", function.isLvalueQualified ? " &" : "");
}

/// Names are in parentheses so that a function-like macro of the same name stays out of it.
std::vector<std::string> expressionsFor(const Function& function) {
  if (function.kind == Function::Kind::Friend) return {function.name + "($args)"};
  if (function.kind == Function::Kind::Constructor) return {"new " + function.parent->type.cpp + "($args)"};
  if (!isInstanceMethod(function)) {
    return {"(" + function.cpp + ")($args)",
            fmt::format("static_cast<{}>(&{})($args)", pointerType(function), function.cpp)};
  }
  return {"($self." + function.cpp + ")($args)",
          fmt::format("($self.*static_cast<{}>(&sunda::Id<{}>::{}))($args)", pointerType(function),
                      function.parent->type.cpp, function.cpp)};
}

/// What a parameter takes, as far as Java can tell: `long long` is `long`, and every kind of string is text.
std::string meaningOf(const api::Type& declared, Planner& planner) {
  const api::Type& type = declared.value();
  if (type.is(Kind::Primitive)) {
    return fmt::format("{} {} {}", types::formsOf(type.primitive).java, type.size, type.isUnsigned);
  }
  if (const std::optional<api::Primitive> unit = types::textUnitOf(declared, planner)) {
    return fmt::format("text {}", fmt::underlying(*unit));
  }
  return type.is(Kind::Pointer) ? type.target().cpp + "*" : type.cpp;
}

std::string operationOf(const Function& function, Planner& planner) {
  std::string operation = function.qualifiedName;
  for (const api::Parameter& parameter : function.parameters) operation += "," + meaningOf(parameter.type, planner);
  return operation;
}

std::string conversionName(const Function& function, Planner& planner) {
  try {
    const std::string java = binding::readable(types::resultFor(function.result, {}, planner).forms.front().type);
    return "as" + binding::capitalised(java.substr(java.find_last_of('.') + 1));
  } catch (const types::Unsupported&) {
    return "as";  // Binding it fails for the same cause, and reports that.
  }
}

bool isStream(const api::Type& type) {
  const api::Record* record = types::recordBehind(type);
  return type.is(Kind::Reference) && record != nullptr && record->templateName == "std::basic_ostream";
}

/// A class's `operator<<` to a stream is its `toString`.
void addToString(const Function& function, const Callable& callable, Planner& planner) {
  if (function.operatorSymbol != "<<" || function.parameters.size() != 2 || !isStream(function.parameters[0].type))
    return;
  const api::Type& printed = function.parameters[1].type.value();
  if (!printed.is(Kind::Record) || !planner.classes.contains(printed.record)) return;
  const std::string print = binding::fill(callable.expressions.front(), {{"args", "out, $self"}});
  planner.bind(
      planner.classOf(*printed.record),
      {.name = "toString",
       .expressions = {"sunda::print([&](std::ostream& out) { " + print + "; })"},
       .snippets = {types::include("print.hpp")},
       .resultConversion =
           types::Result{.cpp = "$0", .forms = {{.type = "`String`", .value = "LIB$.takeString($0)", .isCopy = true}}},
       .method = {.rank = binding::Rank::Addition,
                  .subject = callable.method.subject,
                  .annotations = "@`Override` ",
                  .doc = callable.method.doc,
                  .overridesInherited = true}});
}

/// `operator<=>` is `compareTo`, whose result is negative, zero or positive.
void makeComparison(Callable& callable, const binding::Class& owner) {
  callable.result = types::intType();
  for (std::string& expression : callable.expressions) expression = "sunda::order(" + expression + ")";
  const bool isWithOwnClass = callable.kind == Method::Kind::Instance && callable.parameters.size() == 1 &&
                              types::recordBehind(callable.parameters[0].type) == owner.record;
  if (isWithOwnClass) callable.method.implements = "`Comparable`<" + owner.marker() + ">";
}

/// `toString()` and `clone()` keep their names, so they must be able to override Object's.
void fitObjectMethods(Callable& callable, Planner& planner) {
  if (callable.kind != Method::Kind::Instance || (callable.name != "toString" && callable.name != "clone")) return;
  try {
    types::Result result = types::resultFor(callable.result, {.returns = callable.lifetimes.returns}, planner);
    const auto isString = [](const types::ResultForm& form) { return form.type == "`String`"; };
    if (callable.name == "clone") {
      callable.method.overridesInherited = result.forms.front().type.starts_with('`');
    } else if (const auto form = std::ranges::find_if(result.forms, isString);
               form != result.forms.end() && std::ranges::all_of(callable.parameters, &api::Parameter::hasDefault)) {
      result.forms = {types::ResultForm(*form)};
      callable.resultConversion = std::move(result);
      callable.method.overridesInherited = true;
    }
  } catch (const types::Unsupported&) {
    return;  // Binding it fails for the same cause, and reports that.
  }
}

void finishAndBind(const Function& function, Callable callable, binding::Class& owner, Planner& planner) {
  if (function.operatorSymbol == "<=>") makeComparison(callable, owner);
  fitObjectMethods(callable, planner);
  planner.bind(owner, callable);
}

/// Makes a free function a method of the class, with its first operand of that class as `this`.
void bindAsMethod(const Function& function, Callable callable, binding::Class& owner, Planner& planner) {
  const auto isOwn = [&](const api::Parameter& parameter) {
    return types::recordBehind(parameter.type) == owner.record;
  };
  const auto receiver = std::ranges::find_if(function.parameters, isOwn);
  if (receiver == function.parameters.end()) return;
  const auto index = static_cast<std::size_t>(receiver - function.parameters.begin());
  callable.kind = Method::Kind::Instance;
  callable.receiverCpp = types::argumentFor(receiver->type, {}, planner).cpp;
  callable.parameters.erase(callable.parameters.begin() + static_cast<std::ptrdiff_t>(index));
  for (api::Parameter& parameter : callable.parameters) {
    if (parameter.holder == index) parameter.holder.reset();
    if (parameter.holder > index) --*parameter.holder;
  }
  std::string arguments = "$self$moreargs";
  if (index > 0) {
    std::vector<std::string> each;
    for (std::size_t i = 0; i < callable.parameters.size(); ++i) {
      each.push_back(fmt::format("${}", i));
      callable.parameters[i].hasDefault = false;
    }
    each.insert(each.begin() + static_cast<std::ptrdiff_t>(index), "$self");
    arguments = binding::join(each);
    // `2 * v` must not take `multiply(int)` from `v * 2`.
    callable.method.rank = binding::Rank::Alternative;
  }
  for (std::string& expression : callable.expressions) expression = binding::fill(expression, {{"args", arguments}});
  Function method = function;
  method.parameters = callable.parameters;
  callable.lifetimes = lifetimesOf(method, planner.rules.of(function));
  finishAndBind(function, std::move(callable), owner, planner);
}

/// The class that a hand-written function is a member of, by the `cpp-members` rule that names its file.
binding::Class* handWrittenOwner(const Function& function, Planner& planner) {
  const auto namesFile = [&](const std::optional<std::filesystem::path>& file) {
    return file && *file == function.location.file;
  };
  if (std::ranges::none_of(planner.config.rules, namesFile, &config::Rule::cppMembers)) return nullptr;
  const api::Record* first = function.parameters.empty() ? nullptr : types::recordBehind(function.parameters[0].type);
  if (planner.classes.contains(first) && namesFile(planner.rules.of(*first).cppMembers))
    return &planner.classOf(*first);
  const auto isOwner = [&](const api::Record* record) { return namesFile(planner.rules.of(*record).cppMembers); };
  const auto owner = std::ranges::find_if(planner.records, isOwner);
  return owner == planner.records.end() ? nullptr : &planner.classOf(**owner);
}

void planFreeFunction(const Function& function, Planner& planner) {
  const std::optional<Callable> callable = callableFor(function, planner);
  if (!callable) return;
  addToString(function, *callable, planner);
  if (binding::Class* owner = handWrittenOwner(function, planner)) {
    const bool hasReceiver =
        !function.parameters.empty() && types::recordBehind(function.parameters[0].type) == owner->record;
    if (hasReceiver) {
      bindAsMethod(function, *callable, *owner, planner);
    } else {
      finishAndBind(function, *callable, *owner, planner);
    }
    return;
  }
  finishAndBind(function, *callable, *planner.binding().global, planner);
  std::vector<const api::Record*> classes = function.friendOf;
  if (function.operatorSymbol == "<=>" && classes.empty()) classes = {types::recordBehind(function.parameters[0].type)};
  for (const api::Record* record : classes) {
    if (planner.classes.contains(record)) bindAsMethod(function, *callable, planner.classOf(*record), planner);
  }
}

/// A getter that only returns a field is a memory access.
void readInJava(const Function& function, Callable& callable, const binding::Class& owner, Planner& planner) {
  if (!function.returnedFieldOffset || function.parent != owner.record || planner.rules.of(function).check) return;
  const std::string carrier = types::widthOf(types::resultFor(function.result, {}, planner).carrier);
  if (carrier.empty()) return;
  const auto offset = planner.number(static_cast<std::int64_t>(*function.returnedFieldOffset));
  callable.inJava = fmt::format("`Words`.load{}($self + {})", carrier, binding::valueOf(offset));
}

}  // namespace

std::string javaNameOf(const Function& function, const config::Rule& rule, Planner& planner) {
  if (rule.rename) {
    const bool hasOwn = !function.templateArguments.empty() || function.parent == nullptr;
    return newName(rule, function, hasOwn ? function.templateArguments : function.parent->templateArguments, planner);
  }
  if (function.kind == Function::Kind::Conversion) return conversionName(function, planner);
  constexpr std::string_view kLiteral = "operator\"\"";
  if (function.name.starts_with(kLiteral)) return methodName(function.name.substr(kLiteral.size()));
  if (!function.operatorSymbol.empty()) return std::string(operatorName(function.operatorSymbol));
  // `item<float>` is `item_float`, unless its parameters tell the instances apart.
  std::string suffix;
  for (const api::Type& argument : function.templateArguments) {
    const std::function<bool(const api::Type&)> mentions = [&](const api::Type& type) {
      return type.cpp == argument.cpp || std::ranges::any_of(type.parts, mentions) ||
             (type.is(Kind::Record) && std::ranges::any_of(type.record->templateArguments, mentions));
    };
    if (std::ranges::any_of(function.parameters, mentions, &api::Parameter::type)) continue;
    const bool isPrimitive = argument.is(Kind::Primitive);
    suffix += "_" + (isPrimitive ? llvm::StringRef(planner.wordFor(argument)).lower() : planner.wordFor(argument));
  }
  return methodName(function.name + (rule.instantiate.empty() && rule.instantiateEach.empty() ? "" : suffix));
}

std::optional<Callable> callableFor(const Function& function, Planner& planner) {
  const config::Rule rule = planner.rules.of(function);
  const binding::SubjectId subject = planner.subject(function, "function");
  planner.binding()[subject].entry.signature = function.signature;
  planner.binding()[subject].operation = operationOf(function, planner);
  if (planner.isSkipped(rule, subject)) return std::nullopt;
  Callable callable{.kind = isInstanceMethod(function) ? Method::Kind::Instance : Method::Kind::Static,
                    .parameters = function.parameters,
                    .result = function.result,
                    .expressions = expressionsFor(function),
                    .isConst = function.isConst,
                    .isCritical = rule.critical.value_or(false),
                    .lifetimes = lifetimesOf(function, rule),
                    .method = {.subject = subject,
                               .annotations = namespaceAnnotation(function),
                               .doc = docOf(function, function.signature),
                               .isHidden = rule.hidden.value_or(false)}};
  if (function.kind == Function::Kind::Constructor) {
    callable.kind = Method::Kind::Constructor;
    return callable;
  }
  addCheck(callable, function, rule);
  callable.name = javaNameOf(function, rule, planner);
  if (callable.name.empty()) {
    planner.leaveOut(subject, "This operator has no Java name. Give it one with `rename` in a [[rule]] of sunda.toml.");
    return std::nullopt;
  }
  if (callable.name != function.name) {
    const std::string name = function.operatorSymbol.empty() ? function.name : "operator " + function.operatorSymbol;
    callable.method.annotations += "@`Name`(" + binding::javaString(name) + ") ";
  }
  return callable;
}

void planMember(const Function& function, binding::Class& owner, Planner& planner) {
  std::optional<Callable> callable = callableFor(function, planner);
  if (!callable) return;
  if (function.kind == Function::Kind::Friend) {
    addToString(function, *callable, planner);
    bindAsMethod(function, *callable, owner, planner);
    finishAndBind(function, *callable, *planner.binding().global, planner);
    return;
  }
  callable->method.virtualFamily = overridableFamily(function, *owner.record);
  readInJava(function, *callable, owner, planner);
  finishAndBind(function, *std::move(callable), owner, planner);
}

void planFreeFunctions(Planner& planner) {
  for (const Function& function : planner.api().functions) planFreeFunction(function, planner);
}

}  // namespace sunda::plan
