// Plans a `native` method from the callable that its C++ function or field would be in a generated
// class, with that one's contract and checks. An expression that is neither gets the defaults for
// code that cannot be seen.

#include <algorithm>

#include "binding/java/steps.hpp"
#include "binding/words.hpp"
#include "plan/contracts/contracts.hpp"
#include "plan/members/functions.hpp"
#include "plan/members/parts.hpp"
#include "plan/members/views.hpp"
#include "plan/natives/parts.hpp"
#include "plan/natives/values.hpp"
#include "types/calls/upcall.hpp"
#include "types/common/memory.hpp"
#include "types/common/object.hpp"

namespace sunda::plan {
namespace {

using api::Function;
using binding::Method;
using cpp::code;
using natives::Value;
using types::Callable;
using types::Unsupported;
using JavaKind = natives::JavaType::Kind;
using Kind = api::Type::Kind;
using Role = natives::Method::Role;

constexpr java::Step kClear{java::RuntimeClass{"NativeMethods"}, "clear"};
/// (scratch, receiver or class): a sunda::RawCall.
constexpr java::Step kBeginRawCall{java::RuntimeClass{"RawCalls"}, "begin"};

bool isInteger(const Value& value) {
  return value.java.kind == JavaKind::Primitive &&
         (value.java.primitive == "int" || value.java.primitive == "long");
}

std::string pathOf(const api::Field& field) {
  std::string path;
  for (const api::Field::Outer& outer : field.outers) path += outer.name + ".";
  return path + field.member;
}

/// For a class whose objects Java must never free.
cpp::Thunk noDestructor() { return {"sunda", 1, code("(static_cast<void>({}), 0)", cpp::word(0))}; }

class MethodPlanner {
 public:
  MethodPlanner(const natives::Method& method, binding::SubjectId subject, const NativeOwner& owner)
      : method_(method), subject_(subject), owner_(owner), context_(owner.classes.context) {}

  Method plan() {
    if (method_.hasReceiver && owner_.described.java.kind == JavaKind::Pointer &&
        record() == nullptr)
      throw Unsupported("a class that stands for no C++ class here. Correct its @Name.");
    Method planned = method_.role == Role::ArrayAllocator      ? arrayAllocator()
                     : method_.role == Role::CallbackAllocator ? callbackAllocator()
                                                               : bind(callable());
    if (planned.isConstructor()) planned.body.insert(planned.body.begin(), kClear(java::kThis));
    planned.subject = subject_;
    return planned;
  }

 private:
  [[nodiscard]] const api::Record* record() const { return owner_.type.record; }
  [[nodiscard]] cpp::Code expression() const { return codeOf(method_.checkedCall, cpp::kSelf); }
  [[nodiscard]] Method::Kind kind() const {
    return method_.hasReceiver ? Method::Kind::Instance : Method::Kind::Static;
  }

  [[nodiscard]] Method arrayAllocator() const {
    if (!method_.call.empty()) throw Unsupported("@Name on an array's allocator. Remove it.");
    const auto destroy = method_.hasDeallocator ? std::nullopt : std::optional(noDestructor());
    return {.kind = Method::Kind::Constructor,
            .parameters = {{.type = javaTypeOf(method_.parameters.front().java), .name = "size"}},
            .body = {arrayAllocation(owner_.type, destroy)}};
  }

  [[nodiscard]] Method callbackAllocator() const {
    return {.kind = Method::Kind::Constructor,
            .body = {types::implementCallback(owner_.type.type, java::kThis)}};
  }

  Callable callable() {
    std::optional<Callable> made = fieldAccessor();
    if (!made) {
      const bool isPlace = method_.role == Role::Getter || method_.role == Role::Setter;
      made = method_.role == Role::Allocator  ? allocator()
             : method_.role == Role::Callback ? callback()
             : method_.function != nullptr    ? call(*method_.function)
             : isPlace                        ? accessor()
                                              : unseenCall(unseenFunction());
    }
    made->name = method_.name;
    made->method.subject = subject_;
    made->isCritical |=
        method_.isCritical && std::ranges::any_of(method_.parameters, [](const Value& each) {
          return each.java.kind == JavaKind::Array;
        });
    if (std::ranges::count(method_.call, natives::Piece::kRawCall, &natives::Piece::hole) > 0) {
      made->extraWord = kBeginRawCall(
          java::kScratch, method_.isStatic ? java::classLiteral(owner_.type.type) : java::kThis);
    }
    fitParameters(*made, method_, owner_.classes);
    if (method_.role != Role::Allocator || !made->resultConversion)
      fitResult(*made, method_, owner_);
    if (!method_.override.empty()) makeVirtual(*made);
    return *made;
  }

  [[nodiscard]] Method bind(const Callable& callable) const {
    types::BoundCallable bound = types::bindCallable(owner_.type, callable, context_);
    const std::vector<java::Type> wanted = binding::mapped(
        method_.parameters, [](const Value& each) { return javaTypeOf(each.java); });
    for (Method& each : bound.methods) {
      const bool hasResult = each.isConstructor() || each.result == javaTypeOf(method_.result.java);
      if (each.signature().parameters == wanted && hasResult) return std::move(each);
    }
    throw Unsupported("types that do not fit its role. " + bound.problem);
  }

  /// What the parameter would be declared as, if C++ wanted just what it is given.
  [[nodiscard]] api::Parameter parameterFor(const Value& value, std::size_t index) const {
    api::Type type = types::intType();
    if (value.types.declared) {
      type = *value.types.declared;
    } else if (value.adapter.type.empty() && value.java.kind != JavaKind::Other &&
               !value.types.converted->is(Kind::Unsupported)) {
      const api::Type& passed = *value.types.converted;
      type = value.by == natives::By::Reference ? passed : passed.value();
    }
    return {.name = value.name, .type = type, .demands = {.position = index}};
  }

  [[nodiscard]] std::vector<api::Parameter> parameters() const {
    std::vector<api::Parameter> all;
    for (const Value& value : method_.parameters) all.push_back(parameterFor(value, all.size()));
    return all;
  }

  [[nodiscard]] api::Type declaredResult() const {
    return method_.result.types.declared.value_or(types::voidType());
  }

  [[nodiscard]] Function unseenFunction() const {
    Function function{.kind = method_.hasReceiver ? Function::Kind::Method : Function::Kind::Free,
                      .result = declaredResult(),
                      .parameters = parameters()};
    function.name = function.qualifiedName = method_.name;
    function.parent = method_.hasReceiver ? record() : nullptr;
    return function;
  }

  /// A rule may skip the function for the very reason that this method takes its place.
  [[nodiscard]] Callable described(const Function& function) const {
    config::Rule rule = context_.rules().of(function);
    rule.skip = rule.hidden = false;
    rule.rename = "body";
    return callableFor(function, rule, owner_.scratch).value();
  }

  [[nodiscard]] Callable call(const Function& function) const {
    Callable callable = described(function);
    // Sunda knows nothing of a standard class's members, so only the expression checks an index.
    const bool isStandard = function.parent != nullptr && function.parent->isStandard;
    if (isStandard) callable.expressions.clear();
    callable.expressions.push_back(expression());
    return callable;
  }

  [[nodiscard]] Callable unseenCall(const Function& function) const {
    Callable callable = described(function);
    callable.expressions = {expression()};
    // Whether it writes is unknown, so it may be given constants.
    callable.views.writesReceiver = callable.views.writesArguments = false;
    return callable;
  }

  [[nodiscard]] Callable accessor() const {
    Callable callable{.kind = kind(),
                      .parameters = parameters(),
                      .result = declaredResult(),
                      .expressions = {expression()}};
    for (api::Parameter& parameter : callable.parameters) parameter.isProvenTransient = true;
    if (method_.role == Role::Getter) {
      // A variable that is const is a constant, while a member is one only along with its object.
      const api::Type& type = method_.hasReceiver ? callable.result : callable.result.value();
      callable.views.result = constnessOf(type, context_);
      callable.views.isResultAsConst = callable.result.isReference();
      return callable;
    }
    const std::size_t last = callable.parameters.size() - 1;
    callable.contract = contractOfSetter(callable.parameters[last].type, last, context_);
    if (!std::all_of(method_.parameters.begin(), method_.parameters.end() - 1, isInteger)) {
      callable.contract.placeIndices = 0;
      callable.contract.replacesStored = false;
    }
    callable.views.writesReceiver = method_.hasReceiver;
    return callable;
  }

  /// Nothing unless a generated class would have an accessor with the same indices.
  [[nodiscard]] std::optional<Callable> fieldAccessor() const {
    if (method_.field.empty() || record() == nullptr) return std::nullopt;
    const auto field = std::ranges::find(record()->fields, method_.field, pathOf);
    const bool sets = method_.role == Role::Setter;
    const auto isInt = [](const Value& each) {
      return isInteger(each) && each.java.primitive == "int";
    };
    if (field == record()->fields.end() ||
        std::ranges::any_of(field->outers,
                            [](const auto& each) { return !each.lengths.empty(); }) ||
        !std::all_of(method_.parameters.begin(), method_.parameters.end() - (sets ? 1 : 0),
                     isInt)) {
      return std::nullopt;
    }
    for (Callable& each : accessorsOf(*field, owner_.type, owner_.scratch)) {
      if (each.returnsThis == sets && each.parameters.size() == method_.parameters.size())
        return std::move(each);
    }
    return std::nullopt;
  }

  [[nodiscard]] Callable callback() const {
    Callable callable{
        .parameters = parameters(), .result = declaredResult(), .expressions = {expression()}};
    const api::Type& function = owner_.classes.functionOf(owner_.described.java);
    if (function.is(Kind::MemberPointer)) {
      callable.receiverCpp = cpp::ref(function.cpp, cpp::kValue);
      callable.receiverWord = java::step::address(java::kValue, java::kName).on("this");
      return callable;
    }
    for (api::Parameter& parameter : callable.parameters) parameter.isProvenTransient = true;
    types::callThroughCallback(callable, function.is(Kind::Pointer) ? function.target() : function);
    return callable;
  }

  /// With `@Name`, a function makes the object, or gives a view of one.
  [[nodiscard]] Callable allocator() const {
    const bool isConstructor = method_.call.empty();
    Function function = unseenFunction();
    function.kind = Function::Kind::Constructor;
    function.result = types::voidType();
    Callable callable =
        described(isConstructor && method_.function != nullptr ? *method_.function : function);
    if (!isConstructor) {
      callable.expressions = {expression()};
      callable.result = declaredResult();
      return callable;
    }
    const auto destroy = method_.hasDeallocator ? std::nullopt : std::optional(noDestructor());
    if (owner_.subclass)
      return forSubclass(callable, owner_.type, *owner_.subclass, destroy, context_);
    callable.expressions = {code("new {}({})", record()->type.cpp, cpp::kArguments)};
    callable.resultConversion =
        destroy ? types::newObjectResult(*record(), java::kThis, types::ownershipSlot(*destroy, 0),
                                         context_)
                : types::constructorResult(*record(), context_);
    return callable;
  }

  void makeVirtual(Callable& callable) const {
    if (method_.function != nullptr)
      callable.method.virtualId = virtualIdOf(*method_.function, *record());
    if (!callable.method.virtualId)
      throw Unsupported(
          "@Virtual for a C++ method that cannot be overridden. Remove the annotation.");
    if (!owner_.subclass || method_.function->access == api::Access::Public) return;
    for (const cpp::Trampoline::Override& each : owner_.subclass->trampoline->overrides) {
      if (each.virtualId == callable.method.virtualId && each.upcall)
        callThroughTrampoline(callable, each, owner_.type, *owner_.subclass);
    }
  }

  const natives::Method& method_;
  binding::SubjectId subject_;
  const NativeOwner& owner_;
  const types::Context& context_;
};

}  // namespace

Method planNativeMethod(const natives::Method& method, binding::SubjectId subject,
                        const NativeOwner& owner) {
  return MethodPlanner(method, subject, owner).plan();
}

}  // namespace sunda::plan
