#include "types/common/composite.hpp"

namespace sunda::types {
namespace {

using cpp::code;

class PairFamily final : public Family {
  bool claims(const api::Record& record, const Declarations&) const override {
    return record.templateName == "std::pair";
  }
  [[nodiscard]] bool hasClass(const api::Record&) const override { return true; }

  std::string name(const api::Record& record, const Declarations& declarations) const override {
    const std::vector<std::string> parts = namePartsOf(record, declarations);
    return parts[0] + (parts[1] == parts[0] ? "" : parts[1]) + "Pair";
  }

  void addMembers(ClassBuilder& builder) const override {
    std::vector<Composite::Part> parts;
    for (const api::Type& type : builder.record().templateArguments) {
      parts.push_back({.name = parts.empty() ? "first" : "second",
                       .type = type,
                       .place = placeIfOwning(type, parts.size(), builder.context)});
    }
    Composite pair(builder, parts);
    pair.addConstructor(parts, cpp::kArguments);
    pair.addDefaultConstructorAndAssignment();
    for (Composite::Part& part : parts) {
      const cpp::Code member = code("{}.{}", cpp::kSelf, part.name);
      pair.addGetter(part.name, part, member);
      // Assigning to a reference changes what it refers to, and keeps no address.
      part.type = api::Type(part.type.value());
      pair.addSetter(part.name, {part}, {code("{} = {}", member, cpp::argument(0))});
    }
    // Both values are copied before either is assigned, since they may be views of this pair.
    pair.addSetter("put", parts, {code("{} = std::make_pair({})", cpp::kSelf, cpp::kArguments)});
  }
};

const Registration<PairFamily> registration("pair");

}  // namespace
}  // namespace sunda::types
