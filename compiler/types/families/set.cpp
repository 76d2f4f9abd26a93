#include "types/common/keyed.hpp"
#include "types/common/primitive_elements.hpp"

namespace sunda::types {
namespace {

using cpp::code;
using cpp::kSelf;

class SetFamily final : public KeyedFamily {
 public:
  SetFamily() : KeyedFamily("set", config::Family::Set, 1) {}

 private:
  void addMembers(ClassBuilder& builder) const override {
    const Keyed keyed = *keyedAs(builder.record(), builder.context);
    Container container(builder, keyed.storage, "container/lookup.hpp");
    api::Type element = builder.record().templateArguments.front();
    element.isConst = true;
    addBulkRead(container, element, addKeyedBasics(container));
    container.addReader(
        {.name = "front", .expressions = {code("*sunda::nonEmpty({}).begin()", kSelf)}}, element);
    const cpp::Code insert = code("sunda::insert<{}>({}, {}, {})", container.cppStorage(), kSelf,
                                  cpp::argument(0), cpp::kExtra);
    container.addWriter({.name = "insert", .expressions = {insert}}, element);
    const std::vector<MaybeSlot> pass = container.addIterator({{.name = "get", .type = element}});
    addLookups(container, keyed);
    container.addPassByCursor(element, pass);
  }
};

const Registration<SetFamily> registration("set");

}  // namespace
}  // namespace sunda::types
