#include <fmt/format.h>

#include "binding/text.hpp"
#include "plan/java_names.hpp"
#include "plan/lifetimes.hpp"
#include "plan/passes.hpp"
#include "support/digest.hpp"
#include "types/family.hpp"
#include "types/object.hpp"
#include "types/smart_pointer.hpp"

namespace sunda::plan {
namespace {

using binding::Method;
using Kind = api::Type::Kind;

/// A getter and a chaining setter for each field, with one index for each dimension of an array.
class FieldPlanner {
 public:
  FieldPlanner(const api::Field& field, binding::Class& owner, Planner& planner)
      : field_(field), owner_(owner), planner_(planner) {}

  void plan() {
    const config::Rule rule = planner_.rules.of(field_);
    const binding::SubjectId subject = planner_.subject(field_, "field");
    if (planner_.isSkipped(rule, subject)) return;
    access_ = {.name = methodName(rule.rename ? newName(rule, field_, {}, planner_) : field_.name),
               .method = {.subject = subject, .doc = docOf(field_, field_.type.written + " " + field_.path)}};
    access_.lifetimes.returns = rule.returns;
    place_ = "$self." + field_.path;
    if (field_.hasOffset)
      address_ = "$self + " + binding::valueOf(planner_.number(static_cast<std::int64_t>(field_.offset)));

    for (const std::uint64_t length : field_.outerLengths) addIndexParameter(access_, length, planner_);

    const api::Type* type = &field_.type.value();
    if (type->is(Kind::Array)) addWholeArray(*type);
    bool isConst = type->isConst;
    for (; type->is(Kind::Array); type = &type->target()) {
      addIndex(*type);
      isConst |= type->target().isConst;
    }
    addGetter(*type);
    if (!isConst) addSetter(*type);
  }

 private:
  void addWholeArray(const api::Type& array) {
    types::Callable getter = access_;
    getter.result = types::pointerTo(array.target());
    // A last field of one element is C's old way to write a flexible array.
    getter.result.length = isOpenEnded(array) ? 0 : array.length;
    getter.expressions = {place_};
    // A pointer to strings or smart pointers does not cross as an address.
    if (!carrierOf(getter.result).empty()) getter.inJava = address_;
    getter.isExact = true;
    planner_.bind(owner_, getter);
  }

  [[nodiscard]] bool isOpenEnded(const api::Type& array) const {
    return array.length == 0 ||
           (array.length == 1 && &field_ == &owner_.record->fields.back() && access_.parameters.empty());
  }

  void addIndex(const api::Type& array) {
    const std::size_t dimension = access_.parameters.size();
    addIndexParameter(access_, isOpenEnded(array) ? 0 : array.length, planner_);
    place_ += fmt::format("[${}]", dimension);
    if (!address_.empty()) {
      address_ += fmt::format(" + ${} * {}", dimension,
                              binding::valueOf(planner_.number(static_cast<std::int64_t>(array.target().size))));
    }
  }

  /// How memory holds a value of this type, if Java can read it there: `Int`, `Long`...
  std::string carrierOf(const api::Type& type) {
    try {
      return address_.empty() ? "" : types::widthOf(types::resultFor(type, {.name = field_.name}, planner_).carrier);
    } catch (const types::Unsupported&) {
      return "";
    }
  }

  /// For a unique pointer, the number by which `Contents` ends the views of what it held before.
  std::optional<std::string> contentsOf(const api::Type& type) {
    if (!type.is(Kind::Record) || !types::isUniquePointer(*type.record, planner_) || access_.lifetimes.returns)
      return std::nullopt;
    std::string number = "0x" + digestOf(owner_.path() + field_.path).substr(0, 7);
    for (const api::Parameter& index : access_.parameters) number = fmt::format("31 * ({}) + {}", number, index.name);
    return number;
  }

  void addGetter(const api::Type& type) {
    types::Callable getter = access_;
    getter.result = type.is(Kind::Record) ? types::referenceTo(type) : type;
    getter.expressions = {place_};
    getter.isExact = type.is(Kind::Record) && !field_.type.isReference();
    if (const std::string carrier = carrierOf(type); !carrier.empty()) {
      getter.inJava = "`Words`.load" + carrier + "(" + address_ + ")";
    } else if (type.is(Kind::Record) && planner_.classes.contains(type.record) && !access_.lifetimes.returns) {
      getter.inJava = address_;
    } else if (const auto contents = contentsOf(type)) {
      try {
        getter.resultConversion = types::resultFor(getter.result, {.name = field_.name}, planner_);
        for (types::ResultForm& form : getter.resultConversion->forms) {
          form.value = binding::fill(form.value, {{"source", "`Contents`.of($source, " + *contents + ")"}});
        }
      } catch (const types::Unsupported&) {
        getter.resultConversion.reset();  // Binding it gives the reason.
      }
    }
    planner_.bind(owner_, getter);
  }

  void addSetter(const api::Type& type) {
    types::Callable setter = access_;
    const std::size_t index = setter.parameters.size();
    setter.parameters.push_back(types::parameter("value", type));
    setter.result = types::voidType();
    setter.returnsThis = true;
    setter.expressions = {fmt::format("{} = ${}", place_, index)};
    setter.lifetimes = lifetimesOfSetter(type, index, planner_);
    if (type.is(Kind::Record) && !type.record->hasTrivialDestructor && planner_.classes.contains(type.record)) {
      // It may be a container, or hold some, whose elements Java has views of.
      setter.expressions = {fmt::format("sunda::overwrite({}, ${}, $extra)", place_, index)};
      setter.snippets = {types::include("container/change.hpp")};
      setter.extraWord = "`Elements`.change(scratch$, 0)";
      setter.usesScratch = true;
    }
    if (const std::string carrier = carrierOf(type); !carrier.empty()) {
      setter.inJava = fmt::format("`Words`.store{}({}, ${})", carrier, address_, index);
    }
    if (const auto contents = contentsOf(type)) setter.after = {"`Contents`.replaced(this, " + *contents + ");"};
    planner_.bind(owner_, setter);
  }

  const api::Field& field_;
  binding::Class& owner_;
  Planner& planner_;
  types::Callable access_;  ///< What all of the field's methods share.
  std::string place_;       ///< The field in C++.
  std::string address_;     ///< Its address in Java, if that is known.
};

}  // namespace

void addIndexParameter(types::Callable& access, std::uint64_t length, Planner& planner) {
  const std::size_t dimension = access.parameters.size();
  const std::string name = dimension < 3 ? std::string(1, "ijk"[dimension]) : fmt::format("i{}", dimension);
  const std::string limit =
      length == 0 ? "" : ", " + binding::valueOf(planner.number(static_cast<std::int64_t>(length)));
  types::Argument index = types::argumentFor(types::intType(), {}, planner);
  index.forms[0].word = "`Args`.index($0" + limit + ", $name)";
  access.parameters.push_back(types::parameter(name, types::intType()));
  access.argumentConversions.emplace_back(std::move(index));
}

void planFields(binding::Class& owner, Planner& planner) {
  for (const api::Field& field : owner.record->fields) FieldPlanner(field, owner, planner).plan();
}

}  // namespace sunda::plan
