#include <map>
#include <string_view>

#include "types/composite.hpp"
#include "types/families.hpp"
#include "types/object.hpp"

namespace sunda::types {
namespace {

/// Writes the members of one standard class.
class Members {
 public:
  Members(binding::Class& owner, Context& context) : owner_(owner), context_(context), whole_(owner, {}, context) {}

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
    whole_.addConstructor({{.name = "bits", .type = sizeType()}}, "$0");
    for (const std::string name : {"size", "count", "to_ulong", "to_ullong"}) query(name, sizeType());
    for (const std::string name : {"all", "any", "none"}) query(name, boolType());
    const api::Parameter index = parameter("i", sizeType());
    for (const char* name : {"test", "get"}) {
      context_.bind(owner_,
                    {.name = name, .parameters = {index}, .result = boolType(), .expressions = {"$self.test($0)"}});
    }
    for (const std::string name : {"set", "reset", "flip"}) {
      change(name, {}, "$self." + name + "()");
      change(name, {index}, "$self." + name + "($0)");
    }
    for (const char* name : {"set", "put"}) change(name, {index, parameter("value", boolType())}, "$self.set($0, $1)");
  }

  void atomic() {
    whole_.addConstructor({}, "");
    whole_.addConstructor({value()}, "$0");
    query("load", element());
    whole_.addSetter("store", {value()}, {"$self.store($0)"});
  }

  void future() {
    query("valid", boolType());
    context_.bind(owner_, {.name = "get", .result = element(), .expressions = {"$self.get()"}});
    context_.bind(owner_, {.name = "_wait", .result = voidType(), .expressions = {"$self.wait()"}});
  }

 private:
  [[nodiscard]] const api::Type& element() const { return owner_.record->templateArguments.front(); }
  [[nodiscard]] Composite::Part value() const { return {.name = "value", .type = element()}; }

  void query(const std::string& name, const api::Type& result) {
    whole_.addQuery(name, result, "$self." + name + "()");
  }

  void change(const std::string& name, std::vector<api::Parameter> parameters, const std::string& expression) {
    context_.bind(owner_, {.name = name,
                           .parameters = std::move(parameters),
                           .result = voidType(),
                           .expressions = {expression},
                           .returnsThis = true});
  }

  void adaptor() {
    whole_.addDefaultConstructorAndAssignment();
    query("empty", boolType());
    query("size", sizeType());
    Callable push{.name = "push",
                  .parameters = {parameter("value", element())},
                  .result = voidType(),
                  .expressions = {"$self.push($0)"},
                  .returnsThis = true};
    if (element().is(api::Type::Kind::Pointer)) {
      push.lifetimes.stored = {0};
    } else if (const api::Record* record = recordBehind(element());
               record != nullptr && linkOf(*record, context_) != Result::Link::None) {
      push.lifetimes.copied = {0};
    }
    context_.bind(owner_, push);
    checked("pop", voidType());
  }

  /// A copy, since the element is mostly read just before it is popped.
  void peek(const std::string& name) { checked(name, element()); }

  void checked(const std::string& name, const api::Type& result) {
    context_.bind(owner_, {.name = name,
                           .result = result,
                           .expressions = {"sunda::nonEmptyAdaptor($self)." + name + "()"},
                           .snippets = {include("container/change.hpp")}});
  }

  binding::Class& owner_;
  Context& context_;
  Composite whole_;
};

struct Standard {
  std::string_view word;
  void (Members::*add)();
};

const Standard* standardFor(const api::Record& record) {
  static const std::map<std::string_view, Standard> all{
      {"std::atomic", {"Atomic", &Members::atomic}}, {"std::bitset", {"Bitset", &Members::bitset}},
      {"std::future", {"Future", &Members::future}}, {"std::priority_queue", {"PriorityQueue", &Members::stack}},
      {"std::queue", {"Queue", &Members::queue}},    {"std::shared_future", {"SharedFuture", &Members::future}},
      {"std::stack", {"Stack", &Members::stack}},
  };
  const auto found = all.find(record.templateName);
  return record.isStandard && record.isComplete && found != all.end() ? &found->second : nullptr;
}

/// Standard classes with a few plain members: queues, stacks, bit sets, atomics and futures.
class StandardClassFamily final : public Family {
  bool claims(const api::Record& record, Context&) const override { return standardFor(record) != nullptr; }
  [[nodiscard]] bool hasClass(const api::Record&) const override { return true; }

  std::vector<api::Type> elements(const api::Record& record, Context&) const override {
    return {record.templateArguments.front()};
  }

  std::string word(const api::Record& record, Context& context) const override {
    const std::string own(standardFor(record)->word);
    const api::Type& argument = record.templateArguments.front();
    return argument.is(api::Type::Kind::Constant) ? own + context.wordFor(argument) : context.wordFor(argument) + own;
  }

  void addMembers(binding::Class& owner, Context& context) const override {
    Members members(owner, context);
    (members.*standardFor(*owner.record)->add)();
  }
};

}  // namespace

const Family& standardClassFamily() {
  static const StandardClassFamily family;
  return family;
}

}  // namespace sunda::types
