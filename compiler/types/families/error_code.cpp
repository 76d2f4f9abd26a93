#include "types/common/composite.hpp"
#include "types/common/text.hpp"

namespace sunda::types {
namespace {

using cpp::code;
using cpp::kSelf;

/// `std::error_code`, with C++'s own members.
class ErrorCodeFamily final : public Family {
  bool claims(const api::Record& record, const Declarations&) const override {
    return record.qualifiedName == "std::error_code" && record.isComplete;
  }
  [[nodiscard]] bool hasClass(const api::Record&) const override { return true; }
  std::string name(const api::Record&, const Declarations&) const override {
    return "StdErrorCode";
  }

  void addMembers(ClassBuilder& builder) const override {
    Composite members(builder);
    members.addDefaultConstructorAndAssignment();
    members.addQuery("value", intType());
    members.addQuery("asBoolean", boolType(), code("static_cast<bool>({})", kSelf));
    builder.add({.name = "clear", .expressions = {code("{}.clear()", kSelf)}});
    builder.add({.name = "message",
                 .expressions = {code("{}.message()", kSelf)},
                 .resultConversion = textResult()});
    builder.add({.name = "equals",
                 .parameters = {parameter("other", constReferenceTo(builder.record().type))},
                 .result = boolType(),
                 .expressions = {code("{} == {}", kSelf, cpp::argument(0))}});
  }
};

const Registration<ErrorCodeFamily> registration("error_code");

}  // namespace
}  // namespace sunda::types
