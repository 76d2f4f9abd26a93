#include <fmt/format.h>

#include <algorithm>

#include "binding/text.hpp"
#include "types/composite.hpp"
#include "types/families.hpp"

namespace sunda::types {
namespace {

using Kind = api::Type::Kind;

/// A copy of a handle is as good as a reference to it, so a tuple of such references can come back as one of values.
const api::Record* returnedAs(const api::Record& tuple, Context& context) {
  const auto isCopiedFreely = [&](const api::Type& type) {
    return !type.isReference() || (type.target().is(Kind::Record) && context.traits(*type.target().record).isHandle);
  };
  return std::ranges::all_of(tuple.templateArguments, isCopiedFreely) ? plainTwin(tuple, context) : nullptr;
}

class TupleFamily final : public Family {
  bool claims(const api::Record& record, Context&) const override { return record.templateName == "std::tuple"; }
  [[nodiscard]] bool hasClass(const api::Record&) const override { return true; }

  std::vector<api::Type> elements(const api::Record& record, Context& context) const override {
    std::vector<api::Type> types = record.templateArguments;
    if (const api::Record* twin = returnedAs(record, context)) types.push_back(twin->type);
    return types;
  }

  std::string word(const api::Record& record, Context& context) const override {
    return "T_" + binding::join(partWords(record, context), "") + "_T";
  }

  std::optional<Result> result(const api::Type& type, const Use& use, Context& context) const override {
    if (!type.is(Kind::Record) || !claims(*type.record, context)) return std::nullopt;
    const api::Record* twin = returnedAs(*type.record, context);
    return twin != nullptr ? std::optional(resultFor(twin->type, use, context)) : std::nullopt;
  }

  void addMembers(binding::Class& owner, Context& context) const override {
    std::vector<Composite::Part> parts;
    for (const api::Type& type : owner.record->templateArguments) {
      parts.push_back({.name = fmt::format("value{}", parts.size()),
                       .type = type,
                       .place = placeIfOwning(type, parts.size(), context)});
    }
    Composite tuple(owner, parts, context);
    if (!parts.empty()) tuple.addConstructor(parts, "$args");
    tuple.addDefaultConstructorAndAssignment();
    for (std::size_t i = 0; i < parts.size(); ++i) {
      tuple.addGetter(fmt::format("get{}", i), parts[i], fmt::format("std::get<{}>($self)", i), true);
    }
  }
};

}  // namespace

const Family& tupleFamily() {
  static const TupleFamily family;
  return family;
}

}  // namespace sunda::types
