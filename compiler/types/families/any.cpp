// A `std::any` says nothing of what it will hold. So its class has members for the types that Java
// has as values, and for the library's own classes:
//
//     StdAny(int)   put(int)   holdsInt()   getInt()   ...   put(Pen)   holdsPen()   getPen()

#include <fmt/format.h>

#include <algorithm>
#include <array>

#include "binding/java/steps.hpp"
#include "binding/words.hpp"
#include "types/common/composite.hpp"
#include "types/common/memory.hpp"
#include "types/common/object.hpp"
#include "types/common/text.hpp"

namespace sunda::types {
namespace {

using api::Primitive;
using cpp::code;
using cpp::kSelf;

/// Each class takes four thunks.
constexpr std::size_t kMostClasses = 100;

constexpr java::Step kText{java::kScratch, "text"};

struct Number {
  const char* name;
  Primitive primitive;
  std::uint64_t size;
  const char* stored;  ///< The C++ type that Java puts in.
  const char* read;    ///< All that have this Java type.
};

constexpr std::array<Number, 5> kNumbers{{
    {"Boolean", Primitive::Bool, 1, "bool", "bool"},
    {"Int", Primitive::Int32, 4, "int", "int, unsigned"},
    {"Long", Primitive::Int64, 8, "__INT64_TYPE__",
     "long long, unsigned long long, long, unsigned long"},
    {"Float", Primitive::Float, 4, "float", "float"},
    {"Double", Primitive::Double, 8, "double", "double"},
}};

class AnyMembers {
 public:
  explicit AnyMembers(ClassBuilder& builder) : builder_(builder), whole_(builder) {}

  void add() {
    whole_.addDefaultConstructorAndAssignment();
    whole_.addQuery("has_value", boolType());
    whole_.addReset({code("{}.reset()", kSelf)});
    for (const Number& number : kNumbers) {
      const api::Type type{.kind = api::Type::Kind::Primitive,
                           .primitive = number.primitive,
                           .size = number.size,
                           .cpp = number.stored};
      addWriters(type);
      addReaders(number.name, number.read, {.result = type});
    }
    addText();
    addClasses();
  }

 private:
  void addWriters(const api::Type& type) {
    const Composite::Part part{.name = "value", .type = type};
    const cpp::Code made = code("std::in_place_type<{}>, {}", type.cpp, cpp::argument(0));
    whole_.addConstructor({part}, made);
    whole_.addSetter("put", {part}, {code("{} = std::any({})", kSelf, made)});
  }

  /// The getter gives a copy, since a value may move whenever C++ assigns another.
  void addReaders(const std::string& name, const std::string& types, Callable getter) {
    builder_.add({.name = "holds" + name,
                  .result = boolType(),
                  .expressions = {code("sunda::anyHolds<{}>({})", types, kSelf)},
                  .headers = {"any.hpp"},
                  .isConst = true});
    getter.name = "get" + name;
    getter.expressions = {code("sunda::anyValue<{}>({})", types, kSelf)};
    getter.headers = {"any.hpp"};
    getter.isConst = true;
    builder_.add(getter);
  }

  void addText() {
    const Argument string{
        .cpp = code("sunda::text<std::string>({})", cpp::kValue),
        .mappings = {{.type = java::kString, .word = kText(presentValue(), java::kName)}},
        .headers = {"any.hpp", "text.hpp"}};
    Callable constructor{
        .kind = binding::Method::Kind::Constructor,
        .expressions = {code("new std::any({})", cpp::argument(0))},
        .resultConversion = constructorResult(builder_.record(), builder_.context)};
    Callable setter{.name = "put",
                    .expressions = {code("{} = {}", kSelf, cpp::argument(0))},
                    .returnsThis = true};
    for (Callable* each : {&constructor, &setter}) {
      each->take(parameter("value", voidType()), string);
      builder_.add(*each);
    }
    Result text = textResult();
    text.mappings = {text.mappings.back()};
    addReaders("String", "std::string, std::string_view, const char*", {.resultConversion = text});
  }

  void addClasses() {
    std::vector<const api::Record*> records = builder_.context.selection.records;
    std::erase_if(records, [&](const api::Record* each) {
      return !each->isCopyConstructible || !each->hasPublicDestructor || each == &builder_.record();
    });
    if (records.size() > kMostClasses) {
      builder_.needs.omissions.push_back(
          {.name = "std::any_cast",
           .kind = "function",
           .reason =
               fmt::format("StdAny has no members for classes, since more than {} of them can be "
                           "copied. Wrap std::any_cast for those that you need, in a header "
                           "of your own.",
                           kMostClasses)});
      return;
    }
    std::set<std::string> names{"Class", "Pointer", "String"};
    for (const Number& number : kNumbers) names.insert(number.name);
    for (const api::Record* record : records) {
      const java::Type& type = builder_.context.classOf(*record);
      addWriters(record->type);
      addReaders(binding::claimName(binding::capitalised(java::simpleName(type)), names),
                 record->type.cpp,
                 {.result = record->type, .contract = {.isResultLookedInto = true}});
    }
  }

  ClassBuilder& builder_;
  Composite whole_;
};

class AnyFamily final : public Family {
  bool claims(const api::Record& record, const Declarations&) const override {
    return record.qualifiedName == "std::any" && record.isComplete;
  }
  [[nodiscard]] bool hasClass(const api::Record&) const override { return true; }
  std::string name(const api::Record&, const Declarations&) const override { return "StdAny"; }
  void addMembers(ClassBuilder& builder) const override { AnyMembers(builder).add(); }
};

const Registration<AnyFamily> registration("any");

}  // namespace
}  // namespace sunda::types
