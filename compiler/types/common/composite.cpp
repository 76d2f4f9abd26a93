#include "types/common/composite.hpp"

#include <fmt/format.h>

#include <algorithm>
#include <set>

#include "binding/java/steps.hpp"
#include "binding/words.hpp"
#include "types/common/object.hpp"
#include "types/common/smart_pointer.hpp"

namespace sunda::types {
namespace {

namespace step = java::step;
using binding::Method;
using cpp::Code;
using cpp::code;
using Kind = api::Type::Kind;

/// (source, place, library, slot): like `contentsOf`, but it also asks C++ on each use.
constexpr java::Step kWhilePresent{step::kContents, "whilePresent"};

java::Expr placeNumber(std::size_t place) { return java::number(static_cast<std::int64_t>(place)); }

java::Block endingViewsOf(const std::vector<Composite::Part>& parts) {
  std::set<std::size_t> places;
  for (const Composite::Part& part : parts) {
    // Nothing can point into a number that Java only gets copies of.
    if (part.place && part.type.is(Kind::Record)) places.insert(*part.place);
  }
  return binding::mapped(places, [](std::size_t place) {
    return java::Statement(step::contentsReplaced(java::kThis, placeNumber(place)));
  });
}

bool isPlain(const api::Type& type) { return !type.isConst && !type.isReference(); }

bool isSameValue(const api::Type& first, const api::Type& second) {
  return first.value().is(Kind::Record) ? first.value().record == second.value().record
                                        : first.value().cpp == second.value().cpp;
}

}  // namespace

void Composite::addWithParts(Callable callable, const std::vector<Part>& parts) {
  for (const Part& part : parts) {
    const api::Type type = withoutConst(part.type);
    const Converted<Argument> argument = builder_.argument(type);
    if (!argument) return;
    const std::size_t index = callable.parameters.size();
    if (argument->lends != Argument::Lends::Nothing || argument->makesTemporary) {
      callable.contract.stored.push_back(index);
    } else if (type.is(Kind::Record) && canHoldAddresses(type.record)) {
      callable.contract.copied.push_back(index);
    }
    callable.take(parameter(part.name, type), *argument);
  }
  builder_.add(callable);
}

void Composite::addConstructor(const std::vector<Part>& parts, const Code& arguments) {
  addWithParts({.kind = Method::Kind::Constructor,
                .expressions = {code("new {}({})", cppType(), arguments)},
                .resultConversion = constructorResult(builder_.record(), builder_.context)},
               parts);
}

void Composite::addSetter(const std::string& name, const std::vector<Part>& parts,
                          std::vector<Code> expressions) {
  const bool sharesPlace = parts.size() == 1 && !parts.front().isPresent.empty();
  addWithParts({.name = name,
                .expressions = std::move(expressions),
                .returnsThis = true,
                .contract = {.replacesStored = parts.size() == 1},
                .after = endingViewsOf(sharesPlace ? parts_ : parts)},
               parts);
}

/// What a view of the part depends on, given the whole as kSource.
java::Expr Composite::sourceOf(const Part& part) const {
  if (!part.place) return java::kSource;
  if (part.isPresent.empty()) return step::contentsOf(java::kSource, placeNumber(*part.place));
  const Code test = part.isPresent.with(cpp::kSelf, cpp::ref("const " + cppType(), cpp::word(0)));
  const cpp::Thunk isPresent(groupOf(builder_.owner.type), 1, code("{} ? 1 : 0", test));
  return kWhilePresent(java::kSource, placeNumber(*part.place), java::kLibrary,
                       binding::Slot(isPresent));
}

void Composite::addGetter(const std::string& name, const Part& part, const Code& expression,
                          bool isAlsoStatic) {
  const api::Type& value = part.type.value();
  Callable getter{.name = name,
                  .result = value.is(Kind::Record) ? referenceTo(value) : value,
                  .expressions = {expression},
                  .headers = {"alternatives.hpp"}};
  Use use{.isExact = part.type.is(Kind::Record) &&
                     familyOf(*part.type.record, builder_.context) == nullptr};
  if (value.is(Kind::Pointer)) use.returns = config::Returns::Independent;
  Converted<Result> result = builder_.result(getter.result, use);
  if (!result) return;
  ResultMapping& mapping = result->mappings.front();
  if (value.is(Kind::Pointer)) {
    // The pointee outlives this object, which may yet be all that keeps it.
    mapping.value = step::keep(mapping.value, java::kThis);
  } else if (result->dependence == Dependence::View && part.type.is(Kind::Record)) {
    mapping.value = mapping.value.with(java::kSource, sourceOf(part));
  }
  getter.resultConversion = *result;
  const MaybeSlot slot = builder_.add(getter);
  if (!isAlsoStatic) return;
  builder_.addJava(
      {.kind = Method::Kind::Static,
       .name = name,
       .result = mapping.type,
       .parameters = {{.annotations = {kByRef}, .type = builder_.owner.type, .name = "container"}},
       .body = {java::returning(java::variable("container").call(name))},
       .needs = java::slotsIn({mapping.value}),
       .annotations = result->annotations},
      {slot});
}

void Composite::addQuery(const std::string& name, const api::Type& result, const Code& expression) {
  builder_.add({.name = name, .result = result, .expressions = {expression}, .isConst = true});
}

void Composite::addQuery(const std::string& name, const api::Type& result) {
  addQuery(name, result, code("{}.{}()", cpp::kSelf, name));
}

void Composite::addReset(const std::vector<Code>& expressions) {
  builder_.add({.name = "reset",
                .expressions = expressions,
                .views = {.writesReceiver = true},
                .after = endingViewsOf(parts_)});
}

void Composite::addDefaultConstructorAndAssignment() {
  addConstructor({}, "");
  const api::Record& record = builder_.record();
  Callable assignment{.name = "put",
                      .parameters = {parameter("x", constReferenceTo(record.type))},
                      .expressions = {code("{} = {}", cpp::kSelf, cpp::argument(0))},
                      .returnsThis = true,
                      .after = endingViewsOf(parts_)};
  if (canHoldAddresses(&record)) assignment.contract.copied = {0};
  builder_.add(assignment);
}

std::optional<std::size_t> placeIfOwning(const api::Type& type, std::size_t index,
                                         const Declarations& declarations) {
  return type.is(Kind::Record) && isUniquePointer(*type.record, declarations) ? std::optional(index)
                                                                              : std::nullopt;
}

const api::Record* plainCounterpart(const api::Record& record, const Declarations& declarations) {
  if (std::ranges::all_of(record.templateArguments, isPlain)) return nullptr;
  for (const api::Record& other : declarations.api().records) {
    if (other.templateName == record.templateName &&
        std::ranges::all_of(other.templateArguments, isPlain) &&
        std::ranges::equal(other.templateArguments, record.templateArguments, isSameValue)) {
      return &other;
    }
  }
  return nullptr;
}

std::vector<std::string> namePartsOf(const api::Record& record, const Declarations& declarations) {
  const bool mustDiffer = plainCounterpart(record, declarations) != nullptr;
  return binding::mapped(record.templateArguments, [&](const api::Type& type) {
    return fmt::format("{}{}{}", mustDiffer && type.value().isConst ? "Const" : "",
                       declarations.namePart(type), mustDiffer && type.isReference() ? "Ref" : "");
  });
}

}  // namespace sunda::types
