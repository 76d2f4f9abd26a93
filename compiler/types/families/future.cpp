#include "binding/java/steps.hpp"
#include "types/common/composite.hpp"
#include "types/common/text.hpp"

namespace sunda::types {
namespace {

using cpp::code;
using cpp::kSelf;

constexpr java::RuntimeClass kFutures{"Futures"};
/// (future, function that says if it is ready, function that gets its value)
constexpr java::Step kCompleting{kFutures, "of"};
constexpr java::Step kCompletingVoid{kFutures, "ofVoid"};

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
  if (element.is(api::Type::Kind::Record) &&
      textUnitOf(element, builder.context) == api::Primitive::Char) {
    type = java::kString;
    taken = taken.call("takeString");
  }
  ResultMapping& mapping = second->mappings.front();
  mapping.type = java::generic(java::RuntimeClass{"CompletableFuture"},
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
  }
};

const Registration<FutureFamily> registration("future");

}  // namespace
}  // namespace sunda::types
