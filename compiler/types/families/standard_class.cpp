#include <map>
#include <string_view>

#include "types/common/composite.hpp"
#include "types/common/object.hpp"

namespace sunda::types {
namespace {

using cpp::code;

/// The C++ method of this name, with the Java method's own arguments.
cpp::Code calling(const std::string& method) {
  return code("{}.{}({})", cpp::kSelf, method, cpp::kArguments);
}

/// Adds the members of one standard class.
class Members {
 public:
  explicit Members(ClassBuilder& builder) : builder_(builder), whole_(builder) {}

  void queue() {
    adaptor();
    peek("front");
    peek("back");
  }

  void stack() {
    adaptor();
    peek("top");
  }

  void bitset() {
    whole_.addDefaultConstructorAndAssignment();
    whole_.addConstructor({{.name = "bits", .type = sizeType()}}, cpp::kArguments);
    for (const char* name : {"size", "count", "to_ulong", "to_ullong"})
      whole_.addQuery(name, sizeType());
    for (const char* name : {"all", "any", "none"}) whole_.addQuery(name, boolType());
    const api::Parameter index = parameter("i", sizeType());
    for (const char* name : {"test", "get"}) {
      builder_.add({.name = name,
                    .parameters = {index},
                    .result = boolType(),
                    .expressions = {calling("test")}});
    }
    for (const char* name : {"set", "reset", "flip"}) {
      builder_.add(change(name, name, {}));
      builder_.add(change(name, name, {index}));
    }
    for (const char* name : {"set", "put"})
      builder_.add(change(name, "set", {index, parameter("value", boolType())}));
  }

  void atomic() {
    const Composite::Part value{.name = "value", .type = element()};
    whole_.addConstructor({}, "");
    whole_.addConstructor({value}, cpp::kArguments);
    whole_.addQuery("load", element());
    whole_.addSetter("store", {value}, {calling("store")});
  }

 private:
  [[nodiscard]] const api::Type& element() const {
    return builder_.record().templateArguments.front();
  }

  static Callable change(const std::string& name, const std::string& method,
                         std::vector<api::Parameter> parameters) {
    return {.name = name,
            .parameters = std::move(parameters),
            .expressions = {calling(method)},
            .returnsThis = true};
  }

  void adaptor() {
    whole_.addDefaultConstructorAndAssignment();
    whole_.addQuery("empty", boolType());
    whole_.addQuery("size", sizeType());
    Callable push = change("push", "push", {parameter("value", element())});
    const api::Record* record = recordBehind(element());
    if (element().is(api::Type::Kind::Pointer)) {
      push.contract.stored = {0};
    } else if (record != nullptr && dependenceOf(*record, builder_.context) != Dependence::None) {
      push.contract.copied = {0};
    }
    builder_.add(push);
    addUnlessEmpty("pop", voidType());
  }

  /// A copy, since the element is mostly read just before it is popped.
  void peek(const std::string& name) { addUnlessEmpty(name, element()); }

  /// A method that throws if there is no element.
  void addUnlessEmpty(const std::string& name, const api::Type& result) {
    builder_.add({.name = name,
                  .result = result,
                  .expressions = {code("sunda::nonEmptyAdaptor({}).{}()", cpp::kSelf, name)},
                  .headers = {"container/change.hpp"}});
  }

  ClassBuilder& builder_;
  Composite whole_;
};

struct Standard {
  std::string_view name;
  void (Members::*add)();
};

const Standard* standardFor(const api::Record& record) {
  static const std::map<std::string_view, Standard> all{
      {"std::atomic", {"Atomic", &Members::atomic}},
      {"std::bitset", {"Bitset", &Members::bitset}},
      {"std::priority_queue", {"PriorityQueue", &Members::stack}},
      {"std::queue", {"Queue", &Members::queue}},
      {"std::stack", {"Stack", &Members::stack}},
  };
  const auto found = all.find(record.templateName);
  return record.isStandard && record.isComplete && found != all.end() ? &found->second : nullptr;
}

/// Standard classes with a few plain members: queues, stacks, bit sets and atomics.
class StandardClassFamily final : public Family {
  bool claims(const api::Record& record, const Declarations&) const override {
    return standardFor(record) != nullptr;
  }
  [[nodiscard]] bool hasClass(const api::Record&) const override { return true; }

  std::vector<api::Type> elements(const api::Record& record, const Declarations&) const override {
    return {record.templateArguments.front()};
  }

  std::string name(const api::Record& record, const Declarations& declarations) const override {
    const std::string own(standardFor(record)->name);
    const api::Type& argument = record.templateArguments.front();
    const std::string part = declarations.namePart(argument);
    return argument.is(api::Type::Kind::Constant) ? own + part : part + own;
  }

  void addMembers(ClassBuilder& builder) const override {
    Members members(builder);
    (members.*standardFor(builder.record())->add)();
  }
};

const Registration<StandardClassFamily> registration("standard_class");

}  // namespace
}  // namespace sunda::types
