#include "binding/java/steps.hpp"
#include "types/common/composite.hpp"
#include "types/common/memory.hpp"
#include "types/common/object.hpp"
#include "types/common/text.hpp"

namespace sunda::types {
namespace {

using binding::Method;
using cpp::code;
using cpp::kSelf;

constexpr java::RuntimeClass kFutures{"Futures"};
/// (future, function that says if it is ready, function that gets its value)
constexpr java::Step kCompleting{kFutures, "of"};
constexpr java::Step kCompletingVoid{kFutures, "ofVoid"};
/// (source, promise, and the functions that give that a value, give it a message, and delete it)
constexpr java::Step kFollow{java::RuntimeClass{"Promises"}, "follow"};
constexpr java::RuntimeClass kCompletableFuture{"CompletableFuture"};

bool isString(const api::Type& element, const ClassBuilder& builder) {
  return element.is(api::Type::Kind::Record) &&
         textUnitOf(element, builder.context) == api::Primitive::Char;
}

bool isShared(const api::Record& record) { return record.templateName == "std::shared_future"; }

/// `toCompletableFuture()` makes a second C++ future, which only the runtime has. So no other
/// thread is in that one, and closing the first does not end the wait.
void addCompletable(ClassBuilder& builder, const binding::Slot& isReady, const binding::Slot& get) {
  const api::Record& record = builder.record();
  const api::Type& element = record.templateArguments.front();
  const Converted<Result> value = builder.result(element);
  Converted<Result> second = builder.result(record.type);
  if (!value || !second) return;

  const java::Expr future = java::variable("future");
  java::Type type = value->mappings.front().type;
  java::Expr taken = future.call("get");
  if (isString(element, builder)) {
    type = java::kString;
    taken = taken.call("takeString");
  }
  ResultMapping& mapping = second->mappings.front();
  mapping.type = java::generic(kCompletableFuture,
                               {type.isVoid() ? java::RuntimeClass{"Void"} : type.boxed()});
  mapping.finish = (type.isVoid() ? kCompletingVoid : kCompleting)(
      java::kValue, java::lambda({"future"}, future.call("isReady")),
      java::lambda({"future"}, taken));
  second->annotations.clear();
  second->dependence = Dependence::Keeper;  // Of what the first one keeps.
  std::vector<binding::Slot> needs = java::slotsIn({value->mappings.front().value});
  needs.insert(needs.end(), {isReady, get});
  builder.add(
      {.name = "toCompletableFuture",
       .result = record.type,
       .expressions = {isShared(record) ? kSelf : code("std::move({})", kSelf)},
       .resultConversion = *second,
       .method = {
           .needs = needs,
           .doc = {.note = isShared(record) ? "Completes when this does."
                                            : "Takes over the result, as {@code get} does, so this "
                                              "future is no longer valid."}}});
}

/// The thunks that make a `std::promise`, set it and delete it. Java has only its address.
std::vector<MaybeSlot> addPromise(ClassBuilder& builder, const api::Type& element) {
  const std::string type = "std::promise<" + element.cpp + ">";
  const cpp::Code promise = code("reinterpret_cast<{}*>({})", type, cpp::argument(0));
  const api::Parameter address = parameter("promise", sizeType());
  const auto hidden = [](std::string name, std::vector<api::Parameter> parameters,
                         const cpp::Code& expression) {
    return Callable{.kind = Method::Kind::Static,
                    .name = std::move(name),
                    .parameters = std::move(parameters),
                    .expressions = {expression},
                    .method = {.rank = binding::Rank::Addition, .isHidden = true}};
  };
  Callable make = hidden("promise$", {}, code("reinterpret_cast<std::size_t>(new {})", type));
  make.result = sizeType();
  Callable future =
      hidden("", {address}, code("new {}({}->get_future())", builder.record().type.cpp, promise));
  future.kind = Method::Kind::Constructor;
  future.resultConversion = constructorResult(builder.record(), builder.context);
  const Callable fulfil = element.is(api::Type::Kind::Void)
                              ? hidden("fulfil$", {address}, code("{}->set_value()", promise))
                              : hidden("fulfil$", {address, parameter("value", element)},
                                       code("{}->set_value({})", promise, cpp::argument(1)));
  const api::Type character{.kind = api::Type::Kind::Primitive,
                            .isConst = true,
                            .primitive = api::Primitive::Char,
                            .size = 1,
                            .cpp = "char",
                            .written = "const char"};
  const Callable fail =
      hidden("fail$", {address, parameter("message", pointerTo(character))},
             code("{}->set_exception(std::make_exception_ptr(std::runtime_error({})))", promise,
                  cpp::argument(1)));
  return {builder.add(make), builder.add(future), builder.add(fulfil), builder.add(fail),
          builder.add(hidden("forget$", {address}, code("delete {}", promise)))};
}

/// A constructor from a CompletableFuture, which a parameter of this class then takes too.
void addFromCompletable(ClassBuilder& builder) {
  const api::Type& element = builder.record().templateArguments.front();
  const bool isVoid = element.is(api::Type::Kind::Void);
  java::Type type = java::RuntimeClass{"Void"};
  if (!isVoid) {
    const Converted<Argument> value = builder.argument(element);
    // Nothing would keep alive what a pointer or a view leads to.
    if (!value || value->lends != Argument::Lends::Nothing || value->makesTemporary) return;
    type = isString(element, builder) ? java::kString : value->mappings.front().type.boxed();
  }
  const std::vector<MaybeSlot> thunks = addPromise(builder, element);
  const binding::Parameter source{.type = java::generic(kCompletableFuture, {type}),
                                  .name = "source"};
  const java::Expr promise = java::variable("promise");
  const java::Expr address = java::variable("address");
  const java::Expr value = java::variable("value");
  std::vector<java::Expr> given{address};
  if (!isVoid) given.push_back(value);
  builder.addJava({.kind = Method::Kind::Constructor,
                   .parameters = {source, {.type = java::Primitive::Long, .name = "promise"}},
                   .delegation = java::callConstructor(java::kThis, {promise}),
                   .body = {kFollow(
                       java::variable(source.name), promise,
                       java::lambda({"address", "value"}, java::callOwn("fulfil$", given)),
                       java::lambda({"address", "value"}, java::callOwn("fail$", {address, value})),
                       java::lambda({"address"}, java::callOwn("forget$", {address})))},
                   .rank = binding::Rank::Addition,
                   .isHidden = true},
                  thunks);
  builder.addJava({.kind = Method::Kind::Constructor,
                   .parameters = {source},
                   .delegation = java::callConstructor(
                       java::kThis, {presentValue().on(source.name), java::callOwn("promise$")}),
                   .doc = {.note = "Is ready when the source completes."},
                   .converts = binding::Converts::Argument},
                  thunks);
}

/// `std::future` and `std::shared_future`.
class FutureFamily final : public Family {
  bool claims(const api::Record& record, const Declarations&) const override {
    return (record.templateName == "std::future" || isShared(record)) && record.isComplete;
  }
  [[nodiscard]] bool hasClass(const api::Record&) const override { return true; }

  std::string name(const api::Record& record, const Declarations& declarations) const override {
    return declarations.namePart(record.templateArguments.front()) +
           (isShared(record) ? "SharedFuture" : "Future");
  }

  void addMembers(ClassBuilder& builder) const override {
    Composite(builder).addQuery("valid", boolType());
    const MaybeSlot get = builder.add({.name = "get",
                                       .result = builder.record().templateArguments.front(),
                                       .expressions = {code("{}.get()", kSelf)}});
    builder.add({.name = "_wait", .expressions = {code("{}.wait()", kSelf)}});
    const MaybeSlot isReady = builder.add(
        {.name = "isReady",
         .result = boolType(),
         .expressions = {code("{}.wait_for(std::chrono::seconds(0)) != std::future_status::timeout",
                              kSelf)},
         .isConst = true,
         .method = {.doc = {.note = "Whether {@code get} would wait for no other thread."}}});
    if (get && isReady) addCompletable(builder, *isReady, *get);
    addFromCompletable(builder);
  }
};

const Registration<FutureFamily> registration("future");

}  // namespace
}  // namespace sunda::types
