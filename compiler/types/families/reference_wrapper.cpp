#include "types/calls/callable.hpp"
#include "types/family.hpp"

namespace sunda::types {
namespace {

/// `std::reference_wrapper<T>`, which crosses as `T&` does.
class ReferenceWrapperFamily final : public Family {
  bool claims(const api::Record& record, const Declarations&) const override {
    return record.templateName == "std::reference_wrapper";
  }

  std::string name(const api::Record& record, const Declarations& declarations) const override {
    return declarations.namePart(record.templateArguments.front()) + "Ref";
  }

  [[nodiscard]] const api::Type* referentOf(const api::Type& type, const Context& context) const {
    const api::Record* wrapper =
        type.is(api::Type::Kind::Pointer) ? nullptr : claimedBehind(type, context);
    return wrapper != nullptr ? &wrapper->templateArguments.front() : nullptr;
  }

  std::optional<Argument> argument(const api::Type& type, const Use& use,
                                   const Context& context) const override {
    const api::Type* referent = referentOf(type, context);
    if (referent == nullptr) return std::nullopt;
    Argument argument = argumentFor(referenceTo(*referent), use, context).orThrow();
    const std::string wrapper =
        argument.makesTemporary ? "sunda::Referent<" + referent->cpp + ">" : type.value().cpp;
    argument.cpp = cpp::code("{}{{{}}}", wrapper, argument.cpp);
    argument.cppMoving = {};
    argument.scalar.reset();
    if (argument.makesTemporary) argument.headers.emplace_back("referent.hpp");
    return argument;
  }

  std::optional<Result> result(const api::Type& type, const Use& use,
                               const Context& context) const override {
    const api::Type* referent = referentOf(type, context);
    if (referent == nullptr) return std::nullopt;
    Use inner = use;
    inner.isExact = false;
    Result result = resultFor(referenceTo(*referent), inner, context).orThrow();
    result.cpp = result.cpp.with(cpp::kValue, cpp::code("({}).get()", cpp::kValue));
    result.scalar.reset();
    return result;
  }
};

const Registration<ReferenceWrapperFamily> registration("reference_wrapper");

}  // namespace
}  // namespace sunda::types
