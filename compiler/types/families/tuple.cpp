#include <fmt/format.h>

#include <algorithm>

#include "binding/words.hpp"
#include "types/common/composite.hpp"

namespace sunda::types {
namespace {

using Kind = api::Type::Kind;

/// A copy of a handle is as good as a reference to it, so a tuple of such references can come back
/// as a tuple of values. This is that one, or null.
const api::Record* returnedAs(const api::Record& tuple, const Declarations& declarations) {
  const auto isCopiedFreely = [&](const api::Type& type) {
    return !type.isReference() ||
           (type.target().is(Kind::Record) && declarations.traits(*type.target().record).isHandle);
  };
  return std::ranges::all_of(tuple.templateArguments, isCopiedFreely)
             ? plainCounterpart(tuple, declarations)
             : nullptr;
}

class TupleFamily final : public Family {
  bool claims(const api::Record& record, const Declarations&) const override {
    return record.templateName == "std::tuple";
  }
  [[nodiscard]] bool hasClass(const api::Record&) const override { return true; }

  std::vector<api::Type> elements(const api::Record& record,
                                  const Declarations& declarations) const override {
    std::vector<api::Type> types = record.templateArguments;
    if (const api::Record* plain = returnedAs(record, declarations)) types.push_back(plain->type);
    return types;
  }

  std::string name(const api::Record& record, const Declarations& declarations) const override {
    return "T_" + binding::join(namePartsOf(record, declarations), "") + "_T";
  }

  std::optional<Result> result(const api::Type& type, const Use& use,
                               const Context& context) const override {
    if (!type.is(Kind::Record) || !claims(*type.record, context)) return std::nullopt;
    const api::Record* plain = returnedAs(*type.record, context);
    return plain != nullptr ? std::optional(resultFor(plain->type, use, context).orThrow())
                            : std::nullopt;
  }

  void addMembers(ClassBuilder& builder) const override {
    std::vector<Composite::Part> parts;
    for (const api::Type& type : builder.record().templateArguments) {
      parts.push_back({.name = fmt::format("value{}", parts.size()),
                       .type = type,
                       .place = placeIfOwning(type, parts.size(), builder.context)});
    }
    Composite tuple(builder, parts);
    if (!parts.empty()) tuple.addConstructor(parts, cpp::kArguments);
    tuple.addDefaultConstructorAndAssignment();
    for (std::size_t i = 0; i < parts.size(); ++i) {
      tuple.addGetter(fmt::format("get{}", i), parts[i],
                      cpp::code("std::get<{}>({})", i, cpp::kSelf), /*isAlsoStatic=*/true);
    }
  }
};

const Registration<TupleFamily> registration("tuple");

}  // namespace
}  // namespace sunda::types
