#include "types/common/object.hpp"

#include "types/family.hpp"

namespace sunda::types {
namespace {

/// Objects of classes that have a Java class, by value, reference or pointer. Other families build
/// on its conversions, so they are in common/object.cpp.
class ObjectFamily final : public Family {
  std::optional<Argument> argument(const api::Type& type, const Use& use,
                                   const Context& context) const override {
    return objectArgument(type, use, context);
  }

  std::optional<Result> result(const api::Type& type, const Use& use,
                               const Context& context) const override {
    return objectResult(type, use, context);
  }
};

const Registration<ObjectFamily> registration("object", Precedence::General);

}  // namespace
}  // namespace sunda::types
