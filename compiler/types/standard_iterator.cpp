#include "types/standard_iterator.hpp"

#include <fmt/format.h>

#include <set>

#include "binding/text.hpp"
#include "types/container.hpp"
#include "types/families.hpp"
#include "types/primitive.hpp"

namespace sunda::types {
namespace {

using Kind = api::Type::Kind;

std::optional<api::Type> elementBehind(const api::Type& iterator) {
  if (iterator.is(Kind::Pointer)) return iterator.target();
  return iterator.is(Kind::Record) ? elementOfStandardIterator(*iterator.record) : std::nullopt;
}

/// The class of the vector that `type` is a plain iterator of, if the binding has one.
const binding::Class* vectorBehind(const api::Type& type, Context& context) {
  const api::Record* record = type.is(Kind::Record) ? type.record : nullptr;
  if (record == nullptr || record->templateName != "__gnu_cxx::__normal_iterator") return nullptr;
  const api::Record* container = record->templateArguments[1].record;
  if (container == nullptr || container->templateName != "std::vector") return nullptr;
  const binding::Class* vector = context.vectorOf(container->templateArguments[0]);
  return vector != nullptr && vector->record == container ? vector : nullptr;
}

/// The iterators that a library's functions take and return. Like its own iterators, they are not checked.
/// One of a vector that has a class is that class's Iterator.
class StandardIteratorFamily final : public Family {
  bool claims(const api::Record& record, Context&) const override {
    return elementOfStandardIterator(record).has_value();
  }
  [[nodiscard]] bool hasClass(const api::Record&) const override { return true; }
  std::vector<api::Type> elements(const api::Record& record, Context&) const override {
    return {*elementOfStandardIterator(record)};
  }

  std::string word(const api::Record& record, Context& context) const override {
    const api::Type element = *elementOfStandardIterator(record);
    return context.wordFor(element) + (element.isConst ? "Const" : "") +
           (record.templateName == "std::reverse_iterator" ? "ReverseIterator" : "Iterator");
  }

  std::optional<Argument> argument(const api::Type& type, const Use& use, Context& context) const override {
    const binding::Class* vector = vectorBehind(type.value(), context);
    if (vector == nullptr || !isPassedAsValue(type) || use.isUpcall) return std::nullopt;
    return Argument{
        .cpp = fmt::format("{}(sunda::ref<{}>($0).place())", type.value().cpp, cursorTypeOf(*vector)),
        .forms = {{.type = iteratorMarkerOf(*vector), .word = "`Args`.address($0, $name)", .isObject = true}},
        .annotations = "@`ByVal` ",
        .makesTemporary = type.isReference(),
        .snippets = {include("container/cursor.hpp")}};
  }

  std::optional<Result> result(const api::Type& type, const Use& use, Context& context) const override {
    const binding::Class* vector = vectorBehind(type, context);
    if (vector == nullptr || use.isUpcall) return std::nullopt;
    Result result = cursorResult(*vector, "$source", include("container/cursor.hpp"), context);
    result.cpp = binding::fill(result.cpp, "new " + cursorTypeOf(*vector) + "($0)");
    result.link = Result::Link::View;
    return result;
  }

  void addMembers(binding::Class& owner, Context& context) const override {
    const api::Type element = *elementOfStandardIterator(*owner.record);
    const api::Parameter other = parameter("other", constReferenceTo(owner.record->type));
    context.bind(owner, {.name = "increment", .expressions = {"++$self"}, .returnsThis = true});
    context.bind(owner,
                 {.name = "equals", .parameters = {other}, .result = boolType(), .expressions = {"$self == $0"}});
    context.bind(owner,
                 {.name = "notEquals", .parameters = {other}, .result = boolType(), .expressions = {"$self != $0"}});
    const auto addReader = [&](const std::string& name, const std::string& expression, const api::Type& type) {
      if (const auto result = elementResult(type, context)) {
        context.bind(owner, {.name = name, .expressions = {expression}, .resultConversion = result});
      }
    };
    addReader("get", "*$self", element);
    if (const std::vector<api::Type> parts = partsOfPair(element); !parts.empty()) {
      addReader("first", "$self->first", parts[0]);
      addReader("second", "$self->second", parts[1]);
    }
  }
};

}  // namespace

std::optional<api::Type> elementOfStandardIterator(const api::Record& record) {
  static const std::set<std::string_view> adaptors{"__gnu_cxx::__normal_iterator", "std::__wrap_iter",
                                                   "std::reverse_iterator"};
  static const std::set<std::string_view> writable{"std::_Rb_tree_iterator", "std::_List_iterator",
                                                   "std::_Fwd_list_iterator", "std::__detail::_Node_iterator"};
  static const std::set<std::string_view> constant{"std::_Rb_tree_const_iterator", "std::_List_const_iterator",
                                                   "std::_Fwd_list_const_iterator",
                                                   "std::__detail::_Node_const_iterator"};
  if (!record.isStandard) return std::nullopt;
  const std::vector<api::Type>& arguments = record.templateArguments;
  if (adaptors.contains(record.templateName)) return elementBehind(arguments[0]);
  if (record.templateName == "std::_Deque_iterator") return elementBehind(arguments[2]);
  if (writable.contains(record.templateName)) return arguments[0];
  const bool isOverBits =
      record.qualifiedName == "std::_Bit_iterator" || record.qualifiedName == "std::_Bit_const_iterator";
  if (!isOverBits && !constant.contains(record.templateName)) return std::nullopt;
  api::Type element = isOverBits ? boolType() : arguments[0];
  element.isConst = record.qualifiedName != "std::_Bit_iterator";
  return element;
}

const Family& standardIteratorFamily() {
  static const StandardIteratorFamily family;
  return family;
}

}  // namespace sunda::types
