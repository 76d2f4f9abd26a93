#include "types/smart_pointer.hpp"

#include <fmt/format.h>

#include "binding/text.hpp"
#include "types/families.hpp"
#include "types/memory.hpp"
#include "types/object.hpp"

namespace sunda::types {
namespace {

using Kind = api::Type::Kind;

/// `unique_ptr`, `shared_ptr` and `weak_ptr` to a class, all erased to that class.
class SmartPointerFamily final : public Family {
  bool claims(const api::Record& record, Context&) const override {
    return record.templateName == "std::unique_ptr" || record.templateName == "std::shared_ptr" ||
           record.templateName == "std::weak_ptr";
  }

  std::string word(const api::Record& record, Context& context) const override {
    return context.wordFor(record.templateArguments.front());
  }

  const api::Record* pointerIn(const api::Type& type, Context& context) const {
    const api::Record* record = recordBehind(type);
    if (record == nullptr || !claims(*record, context) || type.is(Kind::Pointer)) return nullptr;
    return record->templateArguments.front().is(Kind::Record) ? record : nullptr;
  }

  std::optional<Argument> argument(const api::Type& type, const Use& use, Context& context) const override {
    const api::Record* pointer = pointerIn(type, context);
    if (pointer == nullptr) return std::nullopt;
    const api::Type& element = pointer->templateArguments.front();
    if (pointer->templateName == "std::unique_ptr") {
      Argument argument = argumentFor(pointerTo(element), {.name = use.name, .isTaken = true}, context);
      argument.cpp = pointer->type.cpp + "(" + argument.cpp + ")";
      argument.lends = Argument::Lends::Nothing;
      argument.carrier.clear();
      argument.annotations = "@`UniquePtr` ";
      return argument;
    }
    const std::string address = objectWord(*element.record, true, context);
    const auto share =
        context.slot({context.thunk("sunda", 2, {"return sunda::shareAlone(a0, a1);"}, {include("shared.hpp")})});
    return Argument{.cpp = "sunda::shared<" + spelling(element) + ">($0)",
                    .forms = {{.type = context.classOf(*element.record).marker(),
                               .word = fmt::format("`Shared`.{}(scratch$, $0, {}, LIB$, {})",
                                                   pointer->templateName == "std::weak_ptr" ? "passWeakly" : "pass",
                                                   address, binding::indexOf(share)),
                               .usesScratch = true,
                               .isObject = true}},
                    .annotations = "@`SharedPtr` ",
                    .snippets = {include("shared.hpp")}};
  }

  std::optional<Result> result(const api::Type& type, const Use&, Context& context) const override {
    const api::Record* pointer = pointerIn(type, context);
    if (pointer == nullptr) return std::nullopt;
    const api::Type& element = pointer->templateArguments.front();
    if (pointer->templateName == "std::unique_ptr") {
      const bool isOwned = !type.is(Kind::Reference);
      Result result = resultFor(pointerTo(element),
                                {.returns = isOwned ? config::Returns::Owned : config::Returns::Borrowed}, context);
      result.cpp = binding::fill(result.cpp, isOwned ? "($0).release()" : "($0).get()");
      if (isOwned) result.link = linkOf(*element.record, context);
      result.carrier.clear();
      result.annotations = "@`UniquePtr` ";
      return result;
    }
    Result result =
        sharedResult(*element.record, wrapperFor(*element.record, "`Shared`.address($0)", false, context), context);
    if (pointer->templateName == "std::weak_ptr") result.cpp = binding::fill(result.cpp, "($0).lock()");
    return result;
  }
};

}  // namespace

const Family& smartPointerFamily() {
  static const SmartPointerFamily family;
  return family;
}

bool isUniquePointer(const api::Record& record, Context&) { return record.templateName == "std::unique_ptr"; }

Result sharedResult(const api::Record& record, const std::string& wrapper, Context& context) {
  return {.cpp = "sunda::hold($0)",
          .forms = {{.type = context.classOf(record).marker(), .value = "`Shared`.own(" + wrapper + ", $0)"}},
          .annotations = "@`SharedPtr` ",
          .snippets = {include("shared.hpp")}};
}

}  // namespace sunda::types
