#include "types/composite.hpp"
#include "types/families.hpp"

namespace sunda::types {
namespace {

bool isNullopt(const api::Record& record) { return record.qualifiedName == "std::nullopt_t"; }

/// Types that have one value: `std::monostate`, `std::nullopt_t` and `std::nullptr_t`.
class TagFamily final : public Family {
  bool claims(const api::Record& record, Context&) const override {
    return isNullopt(record) || record.qualifiedName == "std::monostate";
  }
  [[nodiscard]] bool hasClass(const api::Record&) const override { return true; }

  std::string word(const api::Record& record, Context&) const override {
    return isNullopt(record) ? "Nullopt" : "Monostate";
  }

  void addMembers(binding::Class& owner, Context& context) const override {
    Composite(owner, {}, context).addConstructor({}, isNullopt(*owner.record) ? "std::nullopt" : "");
  }

  /// JavaCPP's type for it. A plain Pointer would take the calls that were meant for other overloads.
  std::optional<Argument> argument(const api::Type& type, const Use&, Context&) const override {
    if (!type.value().is(api::Type::Kind::NullPointer)) return std::nullopt;
    return Argument{.cpp = "(static_cast<void>($0), nullptr)",
                    .forms = {{.type = "`PointerPointer`", .word = "`Args`.absent($0, $name)"}},
                    .annotations = "@`Cast`(\"std::nullptr_t\") "};
  }

  std::optional<Result> result(const api::Type& type, const Use&, Context&) const override {
    if (!type.value().is(api::Type::Kind::NullPointer)) return std::nullopt;
    return Result{.cpp = "sunda::from<void*>($0)",
                  .forms = {{.type = "`PointerPointer`", .value = "`Results`.view(null, $0, 0, null)", .isCopy = true}},
                  .annotations = "@`Cast`(\"std::nullptr_t\") "};
  }
};

}  // namespace

const Family& tagFamily() {
  static const TagFamily family;
  return family;
}

}  // namespace sunda::types
