// A field gets a getter and a chaining setter, with an index for each dimension of an array. Where
// Java can read the value in its place, they make no call. For `float grid[2][3]`:
//
//     FloatPointer grid()
//     float grid(int i, int j)                  Words.loadInt(self + offset + i * 12 + j * 4)
//     Board grid(int i, int j, float value)

#include <fmt/format.h>

#include "binding/java/identifiers.hpp"
#include "binding/java/steps.hpp"
#include "binding/words.hpp"
#include "config/javacpp.hpp"
#include "plan/contracts/contracts.hpp"
#include "plan/members/parts.hpp"
#include "plan/members/views.hpp"
#include "types/common/smart_pointer.hpp"

namespace sunda::plan {
namespace {

namespace step = java::step;
using cpp::code;
using java::Expr;
using java::Operator;
using Kind = api::Type::Kind;

/// The index, if it is not negative and is below the length, where that is given.
constexpr java::Step kCheckedIndex{step::kArgs, "index"};

class FieldPlanner {
 public:
  using Sink = std::function<void(const types::Callable&)>;

  FieldPlanner(const api::Field& field, const binding::Class& owner, Assembly& assembly, Sink add)
      : field_(field),
        owner_(owner),
        assembly_(assembly),
        add_(std::move(add)),
        fullName_(owner.record->type.cpp + "::" + field.name) {}

  void plan(const config::Rule& rule) {
    const binding::SubjectId subject = assembly_.subject(field_, "field");
    if (assembly_.isSkipped(rule, subject)) return;
    access_ = {.name = java::methodName(rule.rename ? assembly_.context.newName(rule, field_)
                                                    : field_.name),
               .contract = {.returns = rule.returns},
               .method = {.subject = subject}};
    if (field_.hasOffset) {
      address_ =
          java::binary(java::kSelf, Operator::Plus,
                       step::valueOf(binding::measure("offset of " + fullName_, field_.offset)));
    }
    std::string written;
    for (const api::Field::Outer& outer : field_.outers) {
      place_ += code(".{}", outer.name);
      written += outer.name;
      for (const std::uint64_t length : outer.lengths) {
        addIndex(length);
        written += "[" + access_.parameters.back().name + "]";
      }
      written += ".";
    }
    place_ += code(".{}", field_.member);
    access_.method.doc = docOf(field_, field_.type.written + " " + written + field_.member);

    const api::Type* type = &field_.type.value();
    if (type->is(Kind::Array)) addWholeArray(*type);
    bool isConst = type->isConst;
    for (; type->is(Kind::Array); type = &type->target()) {
      stepInto(*type);
      isConst |= type->target().isConst;
    }
    addGetter(*type);
    if (!isConst) addSetter(*type);
    const bool hasProfile = assembly_.config.javacpp && assembly_.config.javacpp->hasProfile;
    if (hasProfile && type->is(Kind::Pointer) && type->target().is(Kind::Pointer))
      addTableAccessors(type->target());
  }

 private:
  /// JavaCPP takes a `T**` for a table of unknown length, and has an index for that too.
  void addTableAccessors(const api::Type& element) {
    const cpp::Code refusal =
        cpp::call("sunda::raise",
                  {"sunda::Fault::Null", cpp::string("%s is null"), cpp::string(field_.name)});
    place_ = code("({0} != nullptr ? {0} : ({1}, nullptr))", place_, refusal);
    address_.reset();
    addIndex(0);
    addGetter(element);
    if (!element.isConst) addSetter(element);
  }

  void addWholeArray(const api::Type& array) {
    types::Callable getter = access_;
    getter.result = types::pointerTo(array.target());
    getter.result.length = knownLength(array);
    getter.expressions = {place_};
    // A pointer to strings or smart pointers does not cross as an address.
    if (scalarOf(getter.result)) getter.inJava = address_;
    getter.isExact = true;
    planViewOfField(getter, field_, array, assembly_);
    add_(getter);
  }

  /// A last field of one element is C's old way to write an array of any length.
  [[nodiscard]] std::uint64_t knownLength(const api::Type& array) const {
    const bool isLast = &field_ == &owner_.record->fields.back() && access_.parameters.empty();
    return array.length == 1 && isLast ? 0 : array.length;
  }

  void addIndex(std::uint64_t length) {
    place_ += code("[{}]", cpp::argument(access_.parameters.size()));
    addIndexParameter(access_, fullName_, length, assembly_.context);
  }

  void stepInto(const api::Type& array) {
    const Expr index = java::argument(access_.parameters.size());
    addIndex(knownLength(array));
    if (!address_) return;
    const Expr distance =
        java::binary(index, Operator::Times, step::valueOf(binding::sizeOf(array.target())));
    address_ = java::binary(*address_, Operator::Plus, distance);
  }

  /// How memory holds a value of this type, if Java can read it there.
  std::optional<java::Primitive> scalarOf(const api::Type& type) {
    if (!address_) return std::nullopt;
    const auto result = assembly_.result(type, {.name = field_.name});
    return result ? result->scalar : std::nullopt;
  }

  /// For a unique pointer, the number of its place. Setting it ends the views of what it held.
  std::optional<Expr> placeNumber(const api::Type& type) {
    if (!type.is(Kind::Record) || !types::isUniquePointer(*type.record, assembly_.context) ||
        access_.contract.returns) {
      return std::nullopt;
    }
    const auto hash = static_cast<std::int64_t>(binding::hashOf(fullName_) >> 36);
    Expr number(java::node::Integer{.value = hash, .isHash = true}, {});
    for (const api::Parameter& index : access_.parameters) {
      number = java::binary(java::binary(java::number(31), Operator::Times, number), Operator::Plus,
                            java::variable(index.name));
    }
    return number;
  }

  void addGetter(const api::Type& type) {
    types::Callable getter = access_;
    getter.result = type.is(Kind::Record) ? types::referenceTo(type) : type;
    getter.expressions = {place_};
    getter.isExact = type.is(Kind::Record) && !field_.type.isReference();
    if (const auto scalar = scalarOf(type)) {
      getter.inJava = java::load(*scalar, *address_);
    } else if (type.is(Kind::Record) && assembly_.context.hasClass(type.record) &&
               !access_.contract.returns) {
      getter.inJava = address_;
    } else if (const auto place = placeNumber(type)) {
      // If there is no conversion, binding the getter gives the reason.
      if (auto result = assembly_.result(getter.result, {.name = field_.name})) {
        for (types::ResultMapping& mapping : result->mappings) {
          mapping.value =
              mapping.value.with(java::kSource, step::contentsOf(java::kSource, *place));
        }
        getter.resultConversion = *result;
      }
    }
    planViewOfField(getter, field_, type, assembly_);
    add_(getter);
  }

  void addSetter(const api::Type& type) {
    types::Callable setter = access_;
    const std::size_t index = setter.parameters.size();
    setter.parameters.push_back(types::parameter("value", type));
    setter.returnsThis = true;
    setter.views.writesReceiver = !field_.type.isReference();
    setter.onError = assembly_.rules().of(field_).onError;
    setter.expressions = {code("{} = {}", place_, cpp::argument(index))};
    setter.contract = contractOfSetter(type, index, assembly_.context);
    if (type.is(Kind::Record) && !type.record->hasTrivialDestructor &&
        assembly_.context.hasClass(type.record)) {
      // It may be a container, or hold some, whose elements Java has views of.
      setter.expressions = {
          cpp::call("sunda::overwrite", {place_, cpp::argument(index), cpp::kExtra})};
      setter.headers = {"container/change.hpp"};
      setter.extraWord = step::change(java::kScratch, java::kLibrary, java::number(0));
    }
    if (const auto scalar = scalarOf(type))
      setter.inJava = java::store(*scalar, *address_, java::argument(index));
    if (const auto place = placeNumber(type))
      setter.after = {step::contentsReplaced(java::kThis, *place)};
    add_(setter);
  }

  const api::Field& field_;
  const binding::Class& owner_;
  Assembly& assembly_;
  Sink add_;
  std::string fullName_;
  types::Callable access_;        ///< What all of the field's methods share.
  cpp::Code place_ = cpp::kSelf;  ///< The field in C++.
  std::optional<Expr> address_;   ///< Its address, if Java can work that out.
};

}  // namespace

void addIndexParameter(types::Callable& access, const std::string& array, std::uint64_t length,
                       const types::Context& context) {
  const std::size_t dimension = access.parameters.size();
  types::Argument index = *types::argumentFor(types::intType(), {}, context);
  const binding::Slot limit =
      binding::measure(fmt::format("length {} of {}", dimension, array), length);
  index.mappings[0].word = length == 0
                               ? kCheckedIndex(java::kValue, java::kName)
                               : kCheckedIndex(java::kValue, step::valueOf(limit), java::kName);
  const std::string name =
      dimension < 3 ? std::string(1, "ijk"[dimension]) : fmt::format("i{}", dimension);
  access.take(types::parameter(name, types::intType()), std::move(index));
}

void planField(const api::Field& field, binding::Class& owner, Assembly& assembly) {
  const auto add = [&](const types::Callable& each) { assembly.add(owner, each); };
  FieldPlanner(field, owner, assembly, add).plan(assembly.rules().of(field));
}

std::vector<types::Callable> accessorsOf(const api::Field& field, const binding::Class& owner,
                                         Assembly& assembly) {
  std::vector<types::Callable> all;
  const auto add = [&](const types::Callable& each) { all.push_back(each); };
  FieldPlanner(field, owner, assembly, add).plan({.returns = assembly.rules().of(field).returns});
  return all;
}

}  // namespace sunda::plan
