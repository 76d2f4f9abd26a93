#include "binding/java/steps.hpp"
#include "types/common/composite.hpp"

namespace sunda::types {
namespace {

using java::kNull;

/// Zero, if the value is `null`.
constexpr java::Step kAbsent{java::step::kArgs, "absent"};

bool isNullopt(const api::Record& record) { return record.qualifiedName == "std::nullopt_t"; }
bool isNullptr(const api::Type& type) { return type.value().is(api::Type::Kind::NullPointer); }
java::Annotation nullptrCast() { return java::annotation("Cast", "std::nullptr_t"); }

/// Types that have one value: `std::monostate`, `std::nullopt_t` and `std::nullptr_t`.
class TagFamily final : public Family {
  bool claims(const api::Record& record, const Declarations&) const override {
    return isNullopt(record) || record.qualifiedName == "std::monostate";
  }
  [[nodiscard]] bool hasClass(const api::Record&) const override { return true; }

  std::string name(const api::Record& record, const Declarations&) const override {
    return isNullopt(record) ? "Nullopt" : "Monostate";
  }

  void addMembers(ClassBuilder& builder) const override {
    Composite(builder).addConstructor({}, isNullopt(builder.record()) ? "std::nullopt" : "");
  }

  /// As in JavaCPP, `nullptr_t` is a PointerPointer. A plain Pointer would take the calls that were
  /// meant for other overloads.
  std::optional<Argument> argument(const api::Type& type, const Use&,
                                   const Context&) const override {
    if (!isNullptr(type)) return std::nullopt;
    return Argument{
        .cpp = cpp::code("(static_cast<void>({}), nullptr)", cpp::kValue),
        .mappings = {{.type = java::kPointerPointer, .word = kAbsent(java::kValue, java::kName)}},
        .annotations = {nullptrCast()}};
  }

  std::optional<Result> result(const api::Type& type, const Use&, const Context&) const override {
    if (!isNullptr(type)) return std::nullopt;
    const java::Expr none = java::step::view(kNull, java::kValue, java::number(0), kNull);
    return Result{.cpp = cpp::call("sunda::from<void*>", {cpp::kValue}),
                  .mappings = {{.type = java::kPointerPointer, .value = none, .isCopy = true}},
                  .annotations = {nullptrCast()}};
  }
};

const Registration<TagFamily> registration("tag");

}  // namespace
}  // namespace sunda::types
