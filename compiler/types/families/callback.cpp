// `void sort(int (*compare)(int, int))` asks for two classes:
//
//     class Compare_int_int extends FunctionPointer implements IntLambda_int_int { int call(...) }
//     interface IntLambda_int_int { int call(int arg0, int arg1); }
//
// The class calls C++'s functions of that type, and is subclassed for Java's. Lambdas fit the
// interface, which classes of one C++ type share, so that each fits wherever C++ would take it.

#include <fmt/format.h>

#include <algorithm>
#include <ranges>

#include "binding/java/steps.hpp"
#include "binding/words.hpp"
#include "types/calls/upcall.hpp"
#include "types/class_builder.hpp"
#include "types/common/memory.hpp"

namespace sunda::types {
namespace {

using binding::Method;
using cpp::code;
using java::ClassRequest;
using java::Expr;
using java::Step;
using Kind = api::Type::Kind;
using NameOf = ClassRequest::NameOf;

constexpr java::RuntimeClass kCallbacks{"Callbacks"};
/// (class, dispatcher, how): `how` is a C signature, or a slot that makes a `std::function`.
constexpr Step kRegister{kCallbacks, "register"};
constexpr Step kImplement{kCallbacks, "implement"};
constexpr Step kOwnAddress{kCallbacks, "self"};
constexpr Step kNotCallable{kCallbacks, "notCallable"};
constexpr Step kPointerWord{kCallbacks, "address"};
constexpr Step kFunctionWord{kCallbacks, "function"};
/// (callback, word): the callback, with what it gives C++ when it has thrown.
constexpr Step kOnError{kCallbacks, "onError"};

bool isStdFunction(const api::Record& record) {
  return record.templateName == "std::function" &&
         record.templateArguments.front().is(Kind::Function);
}

bool variesByTarget(const api::Type& type) {
  return type.variesByTarget || std::ranges::any_of(type.parts, variesByTarget);
}

/// Tells C++ types apart in the same way on all targets. `void(int64_t)` is `void(long)` on only
/// some, so those two must share a class on none.
std::string identityOf(const api::Type& type) {
  const std::string constness = type.isConst ? "const " : "";
  if (type.variesByTarget) return constness + type.alias;
  if (!variesByTarget(type) || type.is(Kind::MemberPointer)) return constness + type.cpp;
  return fmt::format("{}{} {} {} {}({})", constness, fmt::underlying(type.kind), type.length,
                     type.isVariadic, type.isNoexcept,
                     binding::join(binding::mapped(type.parts, identityOf)));
}

/// JavaCPP's profile gives a callback that is a callback's parameter its name, to name its class
/// by.
std::string nameOf(const api::Type& parameter) {
  const bool isCallback = parameter.is(Kind::Pointer) && parameter.target().is(Kind::Function);
  return isCallback && parameter.alias.empty() ? parameter.mappedAlias : "";
}

/// A function type, which stands for a C pointer to it, or a `std::function`.
class Callback {
 public:
  static std::optional<Callback> of(const api::Type& type) {
    const bool isOne =
        type.is(Kind::Function) || (type.is(Kind::Record) && isStdFunction(*type.record));
    return isOne ? std::optional(Callback(type)) : std::nullopt;
  }

  [[nodiscard]] bool isPointer() const { return type_.is(Kind::Function); }
  [[nodiscard]] const api::Type& type() const { return isPointer() ? type_ : type_.record->type; }
  [[nodiscard]] const api::Type& signature() const {
    return isPointer() ? type_ : type_.record->templateArguments.front();
  }
  [[nodiscard]] const api::Type& result() const { return signature().target(); }
  [[nodiscard]] std::vector<api::Parameter> parameters() const {
    return binding::mapped(signature().parts | std::views::drop(1),
                           [](const api::Type& each) { return parameter(nameOf(each), each); });
  }
  [[nodiscard]] std::string cppType() const {
    return isPointer() ? pointerTo(type_).cpp : type().cpp;
  }
  [[nodiscard]] std::string identity() const {
    return isPointer() && variesByTarget(type_) ? identityOf(type_) : cppType();
  }
  [[nodiscard]] std::string written() const {
    return isPointer() ? type_.written : type_.record->qualifiedName;
  }

 private:
  explicit Callback(const api::Type& type) : type_(type) {}

  const api::Type& type_;
};

std::optional<Callback> callbackIn(const api::Type& type) {
  if (type.isIndirect()) return Callback::of(type.target());
  return type.is(Kind::Record) ? Callback::of(type) : std::nullopt;
}

std::string aliasOf(const api::Type& used, const Callback& callback) {
  if (callback.isPointer()) return used.alias.empty() ? used.target().alias : used.alias;
  // Every use of one std::function is one C++ type, so it is one Java class.
  const std::vector<api::Declaration>& aliases = callback.type().record->aliases;
  return aliases.empty() ? (used.isIndirect() ? used.target() : used).alias : aliases.front().name;
}

/// As JavaCPP names it: `Compare_int_int` after a parameter, or else `IntFunction_int_int`.
void composeName(ClassRequest& request, const Callback& callback, const Use& use,
                 const Context& context) {
  const auto mapped = [&](const api::Type& type) {
    return resultFor(type, {.name = nameOf(type), .isUpcall = true}, context)
        .orThrow()
        .mappings.front()
        .type;
  };
  const NameOf result{mapped(callback.result()), /*isCapitalised=*/true};
  const std::vector<api::Parameter> parameters = callback.parameters();
  request.prerequisites = {result.type};
  ClassRequest::Name& name = request.name = {result, "Function"};
  if (!use.name.empty() && callback.isPointer()) {
    name = {binding::capitalised(use.name)};
    if (parameters.empty()) name.insert(name.begin(), {result, "_"});
  }
  for (const api::Parameter& each : parameters)
    binding::append(name, {"_", NameOf{mapped(each.type)}});
}

java::Type classFor(const api::Type& used, const Callback& callback, const Use& use,
                    const Context& context) {
  const std::string given = context.renamed(callback.type()).value_or(aliasOf(used, callback));
  ClassRequest request{.name = {given}, .key = callback.identity(), .cpp = callback.type()};
  if (given.empty()) composeName(request, callback, use, context);
  if (callback.isPointer()) request.key += " " + java::wantedName(request.name);
  return java::Type(request);
}

/// Why Java cannot implement the callback, though its types can cross.
std::optional<Unsupported> obstacleTo(const UpcallPlan& upcall, const Callback& callback) {
  if (!upcall.keptType.empty())
    return Unsupported("a result that refers to a temporary. Return it by value.");
  if (!callback.isPointer() || !upcall.cSignature.empty()) return std::nullopt;
  return Unsupported(
      "a C function pointer with a `long double`, or with an object by value that is no plain "
      "struct. An empty, packed or `alignas` struct is not plain. Pass a pointer, or use "
      "std::function.");
}

/// How C++ calls a Java implementation, or why Java cannot have one.
Converted<UpcallPlan> upcallOf(const Callback& callback, const java::Type& owner,
                               const Context& context, std::vector<java::Type>& requests) {
  if (callback.signature().isVariadic) return Unsupported("C's variable arguments.");
  const api::Function call = callOfCallback(callback.type());
  Converted<UpcallPlan> upcall =
      planUpcall(call, {}, owner, callback.isPointer() ? Caller::FunctionPointer : Caller::Thunk,
                 context, requests);
  if (!upcall) return upcall;
  if (const std::optional<Unsupported> obstacle = obstacleTo(*upcall, callback)) return *obstacle;
  upcall->java.method.name = call.name;
  return upcall;
}

/// Makes a std::function for a Java object.
cpp::Thunk makerOf(const Callback& callback, const java::Type& owner, const UpcallPlan& upcall) {
  const cpp::Code function = cpp::lambda(
      code("peer = sunda::SharedPeer({}, {})", cpp::word(0), cpp::word(1)), callback.parameters(),
      callback.result(), upcall.cpp.with({{cpp::kPeer, "(*peer)"}, {cpp::kMethodIndex, 0}}));
  cpp::Headers headers = upcall.headers;
  headers.emplace_back("function.hpp");
  return {groupOf(owner), 2, cpp::toWord(code("new {}({})", callback.cppType(), function)),
          headers};
}

java::Type interfaceFor(const Callback& callback, const java::Type& owner,
                        const binding::Upcall& upcall) {
  // A std::function has one class, whose name tells apart C++ types that look alike in Java.
  ClassRequest request{.name = {NameOf{owner}, "Lambda"},
                       .key = "lambda " + callback.identity(),
                       .cpp = callback.type(),
                       .role = ClassRequest::Role::Lambda};
  if (callback.isPointer()) {
    request.name = {NameOf{upcall.result, /*isCapitalised=*/true}, "Lambda"};
    for (const java::Type& type : upcall.method.parameters)
      binding::append(request.name, {"_", NameOf{type}});
    request.key += " " + java::wantedName(request.name);
  }
  return java::Type(request);
}

Method abstractCall(const binding::Upcall& upcall) {
  Method call{.name = upcall.method.name, .result = upcall.result};
  for (const java::Type& type : upcall.method.parameters) {
    call.parameters.push_back({.type = type, .name = fmt::format("arg{}", call.parameters.size())});
  }
  return call;
}

/// Fills the FunctionPointer subclass for a callback.
class CallbackClass {
 public:
  CallbackClass(const Callback& callback, ClassBuilder& builder)
      : callback_(callback), builder_(builder), owner_(builder.owner) {}

  void addMembers() {
    owner_.runtimeBase = java::kFunctionPointer;
    builder_.addJava(binding::castConstructor());
    std::optional<VariableArguments> rest;
    if (callback_.signature().isVariadic) rest = VariableArguments{.followParameters = false};
    Callable call{.name = "call",
                  .parameters = checkedParameters(),
                  .result = callback_.result(),
                  .expressions = {cpp::call(cpp::kSelf, {cpp::kArguments})},
                  .variableArguments = rest};
    callThroughCallback(call, callback_.type());
    builder_.add(call);
    if (const auto upcall =
            upcallOf(callback_, owner_.type, builder_.context, builder_.needs.requests)) {
      addJavaSide(*upcall);
    } else {
      builder_.needs.omissions.push_back(cannotImplement("it uses " + upcall.reason()));
    }
  }

 private:
  /// Text just before C's `...` is taken for a format, as it is in a function's declaration.
  [[nodiscard]] std::vector<api::Parameter> checkedParameters() const {
    std::vector<api::Parameter> parameters = callback_.parameters();
    if (!callback_.signature().isVariadic || parameters.empty()) return parameters;
    const api::Type& last = parameters.back().type;
    if (last.is(Kind::Pointer) && last.target().isConst && last.target().is(api::Primitive::Char))
      parameters.back().demands.format = api::Evidence::Observation;
    return parameters;
  }

  [[nodiscard]] api::ReportEntry cannotImplement(const std::string& cause) const {
    return {.name = owner_.name().simple(),
            .kind = "callback",
            .signature = callback_.written(),
            .reason = "Java can pass and call this function, but not implement it: " + cause};
  }

  void addJavaSide(const UpcallPlan& upcall) {
    const java::Type lambda = interfaceFor(callback_, owner_.type, upcall.java);
    builder_.needs.requests.push_back(lambda);
    owner_.interfaces.push_back(lambda);
    owner_.upcallTarget = lambda;
    owner_.upcalls = {upcall.java};
    owner_.initializer.emplace_back(registerCallback(callback_.type(), owner_.type, upcall));
    if (!callback_.isPointer()) {
      builder_.needs.capabilities.push_back(
          {cannotImplement("it "), {makerOf(callback_, owner_.type, upcall)}});
    }

    // For when C++'s own function of this type cannot be called, or has other Java types.
    Method call = abstractCall(upcall.java);
    call.rank = binding::Rank::Addition;
    call.body = {java::throwing(kNotCallable(java::kThis))};
    builder_.addJava(call);

    builder_.addJava({.kind = Method::Kind::Constructor,
                      .body = {implementCallback(owner_.type, java::kThis)},
                      .rank = binding::Rank::Fixed,
                      .doc = {.note = "For subclasses, which override {@code call}."},
                      .isProtected = true});
    builder_.addJava({.kind = Method::Kind::Constructor,
                      .parameters = {{.type = lambda, .name = "function"}},
                      .body = {implementCallback(owner_.type, java::variable("function"))},
                      .rank = binding::Rank::Fixed,
                      .doc = {.note = "Wraps a lambda, so that it can be closed."}});
    // Without this one, an argument of this class would fit both a Pointer and a lambda.
    Method ownCast = binding::castConstructor();
    ownCast.parameters.front().type = owner_.type;
    builder_.addJava(ownCast);
  }

  const Callback& callback_;
  ClassBuilder& builder_;
  binding::Class& owner_;
};

bool canTakeOnError(const Callback& callback) {
  const api::Type& result = callback.result();
  return result.is(Kind::Primitive) || result.is(Kind::Enum) || result.is(Kind::Pointer);
}

Expr withOnError(const Expr& value, const Callback& callback, const Use& use) {
  if (!use.onError || !canTakeOnError(callback)) return value;
  const cpp::Thunk word("on-error", 0, onErrorWord(*use.onError, callback.result()));
  return kOnError(value, java::step::call(binding::Slot(word)));
}

Argument pointerArgument(const api::Type& type, const Callback& callback, const java::Type& mapped,
                         const Use& use) {
  Argument argument = addressArgument(type);
  argument.lends = Argument::Lends::Callback;
  argument.annotations.clear();
  const Expr value = withOnError(type.isReference() ? presentValue() : java::kValue, callback, use);
  argument.mappings = {{.type = mapped,
                        .word = kPointerWord(value, java::classLiteral(mapped), java::kName),
                        .isObject = true}};
  return argument;
}

Argument functionArgument(const api::Type& type, const Callback& callback, const java::Type& mapped,
                          const Use& use) {
  const cpp::Code function = code("sunda::function<{}>({})", callback.cppType(), cpp::kValue);
  const Expr word = kFunctionWord(java::kScratch, withOnError(java::kValue, callback, use),
                                  java::classLiteral(mapped), java::kName);
  Argument argument{.mappings = {{.type = mapped, .word = word, .isObject = true}},
                    .headers = {"function.hpp"}};
  if (!type.is(Kind::Pointer)) {
    argument.cpp = code("{}.{}()", function, isPassedAsValue(type) ? "take" : "reference");
    argument.makesTemporary = type.is(Kind::Reference) && type.target().isConst;
    argument.nullableWord = word;
  } else if (use.isKept) {
    argument.cpp = code("({} == 0 ? nullptr : &sunda::keep({}, {}.take()))", cpp::kValue,
                        cpp::kTemporaries, function);
    argument.makesTemporary = argument.keepsTemporary = true;
  } else {
    argument.cpp = code("{}.pointer()", function);
  }
  return argument;
}

/// C function pointers and `std::function`: a FunctionPointer subclass, or a lambda.
class CallbackFamily final : public Family {
  bool claims(const api::Record& record, const Declarations&) const override {
    return isStdFunction(record);
  }

  std::string name(const api::Record& record, const Declarations& declarations) const override {
    if (!record.aliases.empty()) return record.aliases.front().name;
    std::string name;
    for (const api::Type& part : record.templateArguments.front().parts)
      name += declarations.namePart(part);
    return name + "Function";
  }

  std::optional<Argument> argument(const api::Type& type, const Use& use,
                                   const Context& context) const override {
    const auto callback = callbackIn(type);
    if (!callback) return std::nullopt;
    const java::Type mapped = classFor(type, *callback, use, context);
    Argument argument = callback->isPointer() ? pointerArgument(type, *callback, mapped, use)
                                              : functionArgument(type, *callback, mapped, use);
    std::vector<java::Type> classesOwnRequests;
    if (const auto upcall = upcallOf(*callback, mapped, context, classesOwnRequests)) {
      argument.wider = argument.mappings.front();
      argument.wider->type = interfaceFor(*callback, mapped, upcall->java);
    }
    return argument;
  }

  std::optional<Result> result(const api::Type& type, const Use& use,
                               const Context& context) const override {
    const auto callback = callbackIn(type);
    if (!callback) return std::nullopt;
    const java::Type mapped = classFor(type, *callback, use, context);
    if (callback->isPointer())
      return memoryResult(mapped, type, {.returns = config::Returns::Independent});
    const binding::Slot ownership =
        ownershipSlot(destroyThunk(mapped, callback->cppType()), callback->type().size);
    return Result{
        .cpp = cpp::call(type.is(Kind::Pointer) ? "sunda::copyFunctionAt" : "sunda::copyFunction",
                         {cpp::kValue}),
        .mappings = {owningMapping(mapped, ownership)},
        .dependence = Dependence::Keeper,  // It may have captured `this`.
        .headers = {"function.hpp"}};
  }

  bool fulfil(const ClassRequest& request, ClassBuilder& builder) const override {
    const auto callback = Callback::of(request.cpp);
    if (!callback) return false;
    builder.owner.doc.cpp = callback->written();
    if (request.role == ClassRequest::Role::Lambda) {
      builder.owner.isInterface = true;
      builder.addJava(abstractCall(
          upcallOf(*callback, builder.owner.type, builder.context, builder.needs.requests)->java));
    } else {
      CallbackClass(*callback, builder).addMembers();
    }
    return true;
  }
};

const Registration<CallbackFamily> registration("callback");

}  // namespace

api::Function callOfCallback(const api::Type& type) {
  const Callback callback = Callback::of(type).value();
  api::Function call{.result = callback.result(),
                     .parameters = callback.parameters(),
                     .isVariadic = callback.signature().isVariadic};
  call.name = "call";
  return call;
}

Expr registerCallback(const api::Type& type, const java::Type& owner, const UpcallPlan& upcall) {
  const Callback callback = Callback::of(type).value();
  if (const std::optional<Unsupported> obstacle = obstacleTo(upcall, callback))
    throw Unsupported(*obstacle);
  Expr how = java::text(upcall.cSignature);
  if (!callback.isPointer()) {
    const protocol::FunctionThunks<binding::Cell> row{
        .make = binding::OptionalThunk{makerOf(callback, owner, upcall)},
        .destroy = destroyThunk(owner, callback.cppType())};
    how = binding::Slot("std::function", binding::cellsOf(row));
  }
  return kRegister(java::classLiteral(owner), java::Builtin::Dispatcher, how);
}

Expr implementCallback(const java::Type& owner, const Expr& target) {
  return kImplement(java::kThis, java::classLiteral(owner), target);
}

void callThroughCallback(Callable& callable, const api::Type& type) {
  const Callback callback = Callback::of(type).value();
  callable.contract.returns = config::Returns::Independent;
  callable.receiverCpp = code("sunda::{}<{}>({})", callback.isPointer() ? "to" : "ref",
                              callback.cppType(), cpp::kValue);
  callable.receiverWord = kOwnAddress(java::kThis);
}

bool takesOnError(const api::Type& type) {
  const auto callback = callbackIn(type);
  return callback && canTakeOnError(*callback);
}

}  // namespace sunda::types
