#include "binding/java/steps.hpp"
#include "types/common/smart_pointer.hpp"

namespace sunda::types {
namespace {

using cpp::code;
using java::Expr;
using java::Step;
using Kind = api::Type::Kind;

constexpr java::RuntimeClass kShared{"Shared"};
/// These give C++ what it needs to take a share of the wrapper's object. Their slot makes the first
/// share of an object that Java has owned alone until now.
constexpr Step kPass{kShared, "pass"};
constexpr Step kPassWeakly{kShared, "passWeakly"};
constexpr Step kPassCounted{kShared, "passCounted"};
/// Also points the wrapper at whatever C++ leaves in the pointer.
constexpr Step kPassAndUpdate{kShared, "slot"};

Expr passing(const api::Record& pointer, const Pointee& pointee, const Sharing& sharing) {
  if (pointer.isStandard) {
    const cpp::Thunk share("sunda", 2, cpp::call("sunda::shareAlone", {cpp::word(0), cpp::word(1)}),
                           {sharing.header});
    const Step& pass = pointer.templateName == "std::weak_ptr" ? kPassWeakly : kPass;
    return pass(java::kScratch, java::kValue, pointee.address, java::kLibrary,
                binding::Slot(share));
  }
  const cpp::Body adopt{.result = code("{}::shareAlone({})", sharing.cpp, cpp::word(0))};
  const cpp::Code refusal = cpp::string(
      "This kind of pointer cannot take an object that Java holds alone. Give its "
      "sunda::PointerTraits an adopt().");
  const cpp::Body refuse{
      .effects = {code("static_cast<void>({})", cpp::word(0)),
                  cpp::call("sunda::raise", {"sunda::Fault::IllegalArgument", refusal})}};
  const cpp::Thunk share({.group = pointer.templateName,
                          .words = 1,
                          .bodies = {adopt, refuse},
                          .headers = {sharing.header}});
  return kPassCounted(java::kScratch, java::kValue, pointee.address, java::kLibrary,
                      binding::Slot(share), java::kName);
}

/// `std::shared_ptr`, `std::weak_ptr`, and a library's own shared and intrusive pointers.
class SharedPointerFamily final : public SmartPointerFamily {
  bool claims(const api::Record& record, const Declarations& declarations) const override {
    return record.templateName == "std::shared_ptr" || record.templateName == "std::weak_ptr" ||
           isDeclared(record, config::Family::SharedPointer, declarations) ||
           isDeclared(record, config::Family::IntrusivePointer, declarations);
  }

  Argument argumentOf(const api::Type& type, const api::Record& pointer, const Pointee& pointee,
                      const Context& context) const override {
    const Sharing sharing = sharingOf(pointer, context);
    Expr word = passing(pointer, pointee, sharing);
    if (isOutParameter(type))
      word = kPassAndUpdate(java::kScratch, java::kValue, java::classLiteral(pointee.mapped), word);
    cpp::Code value = code("{}::take({})", sharing.cpp, cpp::kValue);
    if (isOutParameter(type) || type.is(Kind::Pointer)) {
      value = code("sunda::SharedSlot<{}>({}).{}()", sharing.cpp, cpp::kValue,
                   type.is(Kind::Pointer) ? "orNull" : "get");
    }
    if (type.is(Kind::Pointer) || type.is(Kind::Reference))
      value = code("static_cast<{}>({})", type.cpp, value);
    return {.cpp = value,
            .mappings = {{.type = pointee.mapped, .word = word, .isObject = true}},
            .annotations = {{"SharedPtr"}},
            .nullableWord = type.is(Kind::Pointer) ? std::nullopt : std::optional(word),
            .headers = {sharing.header}};
  }

  Result resultOf(const api::Type& type, const api::Record& pointer, const Pointee& pointee,
                  const Use&, const Context& context) const override {
    const Sharing sharing = sharingOf(pointer, context);
    const cpp::Code word = type.is(Kind::Pointer)
                               ? code("sunda::giveAt<{}>({})", sharing.cpp, cpp::kValue)
                               : code("{}::give({})", sharing.cpp, cpp::kValue);
    return sharedResult(word, pointee.mapped, pointee.wrapper.with(java::kValue, sharedAddress()),
                        pointee.count(), sharing.header);
  }
};

const Registration<SharedPointerFamily> registration("shared_pointer");

}  // namespace
}  // namespace sunda::types
