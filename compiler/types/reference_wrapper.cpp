#include "binding/text.hpp"
#include "types/families.hpp"

namespace sunda::types {
namespace {

/// `std::reference_wrapper<T>`, which crosses as `T&` does.
class ReferenceWrapperFamily final : public Family {
  bool claims(const api::Record& record, Context&) const override {
    return record.templateName == "std::reference_wrapper";
  }

  std::string word(const api::Record& record, Context& context) const override {
    return context.wordFor(record.templateArguments.front()) + "Ref";
  }

  const api::Type* referentOf(const api::Type& type, Context& context) const {
    const api::Type& value = type.value();
    const bool isWrapper = value.is(api::Type::Kind::Record) && claims(*value.record, context);
    return isWrapper ? &value.record->templateArguments.front() : nullptr;
  }

  std::optional<Argument> argument(const api::Type& type, const Use& use, Context& context) const override {
    const api::Type* referent = referentOf(type, context);
    if (referent == nullptr) return std::nullopt;
    Argument argument = argumentFor(referenceTo(*referent), use, context);
    const std::string wrapper = argument.makesTemporary ? "sunda::Referent<" + referent->cpp + ">" : type.value().cpp;
    argument.cpp = wrapper + "{" + argument.cpp + "}";
    argument.cppMoving.clear();
    argument.carrier.clear();
    if (argument.makesTemporary) argument.snippets.push_back(include("referent.hpp"));
    return argument;
  }

  std::optional<Result> result(const api::Type& type, const Use& use, Context& context) const override {
    const api::Type* referent = referentOf(type, context);
    if (referent == nullptr) return std::nullopt;
    Use inner = use;
    inner.isExact = false;
    Result result = resultFor(referenceTo(*referent), inner, context);
    result.cpp = binding::fill(result.cpp, "($0).get()");
    result.carrier.clear();
    return result;
  }
};

}  // namespace

const Family& referenceWrapperFamily() {
  static const ReferenceWrapperFamily family;
  return family;
}

}  // namespace sunda::types
