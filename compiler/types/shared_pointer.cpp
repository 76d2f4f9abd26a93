#include <fmt/format.h>

#include "binding/text.hpp"
#include "types/families.hpp"
#include "types/smart_pointer.hpp"

namespace sunda::types {
namespace {

using Kind = api::Type::Kind;

constexpr const char* kAnnotation = "@`SharedPtr` ";

/// The C++ class whose `take` and `give` convert this pointer.
std::string crossingOf(const api::Record& pointer, Context& context) {
  if (pointer.isStandard) return "sunda::Sharing<" + pointer.type.cpp + ">";
  return fmt::format("sunda::Counting<{}, {}>", pointer.type.cpp,
                     isDeclared(pointer, config::Family::IntrusivePointer, context));
}

api::Snippet headerOf(const api::Record& pointer) { return include(pointer.isStandard ? "shared.hpp" : "counted.hpp"); }

/// Java for a `sunda::SharedOffer` of the wrapper `$0`.
std::string offerOf(const api::Record& pointer, const Pointee& pointee, Context& context) {
  if (pointer.isStandard) {
    const auto share = context.thunk("sunda", 2, {"return sunda::shareAlone(a0, a1);"}, {headerOf(pointer)});
    return fmt::format("`Shared`.{}(scratch$, $0, {}, LIB$, {})",
                       pointer.templateName == "std::weak_ptr" ? "passWeakly" : "pass", pointee.address,
                       binding::indexOf(context.slot({share})));
  }
  const auto share = context.thunk(
      pointer.templateName, 1,
      {"return " + crossingOf(pointer, context) + "::shareAlone(a0);",
       "static_cast<void>(a0);\nsunda::raise(sunda::Fault::IllegalArgument, \"This kind of pointer cannot take an "
       "object that Java holds alone. Give its sunda::PointerTraits an adopt().\");"},
      {headerOf(pointer)});
  return fmt::format("`Shared`.passCounted(scratch$, $0, {}, LIB$, {}, $name)", pointee.address,
                     binding::indexOf(context.slot({share})));
}

ResultForm owningForm(const std::string& java, const std::string& wrapper, int count) {
  return {.type = java, .value = fmt::format("`Shared`.own({}, $0, {})", wrapper, count)};
}

/// `std::shared_ptr`, `std::weak_ptr`, and a library's own shared and intrusive pointers.
class SharedPointerFamily final : public SmartPointerFamily {
  bool claims(const api::Record& record, Context& context) const override {
    return record.templateName == "std::shared_ptr" || record.templateName == "std::weak_ptr" ||
           isDeclared(record, config::Family::SharedPointer, context) ||
           isDeclared(record, config::Family::IntrusivePointer, context);
  }

  Argument argumentOf(const api::Type& type, const api::Record& pointer, const Pointee& pointee,
                      Context& context) const override {
    const std::string crossing = crossingOf(pointer, context);
    std::string word = offerOf(pointer, pointee, context);
    std::string cpp = crossing + "::take($0)";
    if (isOutParameter(type)) word = fmt::format("`Shared`.slot(scratch$, $0, {}.class, {})", pointee.java, word);
    if (isOutParameter(type) || type.is(Kind::Pointer)) {
      cpp = fmt::format("static_cast<{}>(sunda::SharedSlot<{}>($0).{}())", type.cpp, crossing,
                        type.is(Kind::Pointer) ? "orNull" : "get");
    } else if (type.is(Kind::Reference)) {
      cpp = fmt::format("static_cast<{}>({})", type.cpp, cpp);
    }
    return {.cpp = cpp,
            .forms = {{.type = pointee.java, .word = word, .usesScratch = true, .isObject = true}},
            .annotations = kAnnotation,
            .nullableWord = type.is(Kind::Pointer) ? "" : word,
            .snippets = {headerOf(pointer)}};
  }

  Result resultOf(const api::Type& type, const api::Record& pointer, const Pointee& pointee, const Use&,
                  Context& context) const override {
    const std::string crossing = crossingOf(pointer, context);
    return {
        .cpp = type.is(Kind::Pointer) ? "sunda::giveAt<" + crossing + ">($0)" : crossing + "::give($0)",
        .forms = {owningForm(pointee.java, binding::fill(pointee.wrapper, "`Shared`.address($0)"), pointee.count())},
        .annotations = kAnnotation,
        .snippets = {headerOf(pointer)}};
  }
};

}  // namespace

const Family& sharedPointerFamily() {
  static const SharedPointerFamily family;
  return family;
}

bool isBornShared(const api::Record& record, Context& context) {
  return record.sharesFromThis || context.traits(record).intrusivePointer != nullptr;
}

Result bornSharedResult(const api::Record& record, const std::string& wrapper, Context& context) {
  const api::Record* pointer = context.traits(record).intrusivePointer;
  return {.cpp = (pointer != nullptr ? crossingOf(*pointer, context) : "sunda") + "::holdNew($0)",
          .forms = {owningForm(context.classOf(record).marker(), wrapper, 1)},
          .annotations = kAnnotation,
          .snippets = {pointer != nullptr ? headerOf(*pointer) : include("shared.hpp")}};
}

}  // namespace sunda::types
