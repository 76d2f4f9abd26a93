#include "types/composite.hpp"
#include "types/families.hpp"

namespace sunda::types {
namespace {

class PairFamily final : public Family {
  bool claims(const api::Record& record, Context&) const override { return record.templateName == "std::pair"; }
  [[nodiscard]] bool hasClass(const api::Record&) const override { return true; }

  std::string word(const api::Record& record, Context& context) const override {
    const std::vector<std::string> words = partWords(record, context);
    return words[0] + (words[1] == words[0] ? "" : words[1]) + "Pair";
  }

  void addMembers(binding::Class& owner, Context& context) const override {
    std::vector<Composite::Part> parts;
    for (const api::Type& type : owner.record->templateArguments) {
      parts.push_back({.name = parts.empty() ? "first" : "second",
                       .type = type,
                       .place = placeIfOwning(type, parts.size(), context)});
    }
    Composite pair(owner, parts, context);
    pair.addConstructor(parts, "$0, $1");
    pair.addDefaultConstructorAndAssignment();
    for (Composite::Part& part : parts) {
      pair.addGetter(part.name, part, "$self." + part.name);
      // Assigning to a reference changes what it refers to, and keeps no address.
      part.type = api::Type(part.type.value());
      pair.addSetter(part.name, {part}, {"$self." + part.name + " = $0"});
    }
    // Both values are copied before either is assigned, since they may be views of this pair.
    pair.addSetter("put", parts, {"$self = std::make_pair($0, $1)"});
  }
};

}  // namespace

const Family& pairFamily() {
  static const PairFamily family;
  return family;
}

}  // namespace sunda::types
