#include "types/smart_pointer.hpp"

#include "binding/text.hpp"
#include "types/object.hpp"

namespace sunda::types {
namespace {

using Kind = api::Type::Kind;

api::Type constPointerTo(api::Type target) {
  target.isConst = true;
  return pointerTo(std::move(target));
}

/// Nothing for what Java only has copies of, such as a string.
std::optional<Pointee> pointeeOf(const api::Record& pointer, Context& context) {
  Pointee pointee{.type = pointer.templateArguments.front()};
  pointee.isArray = pointee.type.is(Kind::Array);
  if (pointee.isArray) pointee.type = api::Type(pointee.type.target());
  if (pointee.type.is(Kind::Record)) {
    const api::Record& record = *pointee.type.record;
    if (hasJavaClass(record, context)) {
      pointee.record = &record;
      pointee.java = context.classOf(record).marker();
      pointee.address = objectWord(record, true, context);
      pointee.wrapper = wrapperFor(record, "$0", pointee.isArray, context);
      return pointee;
    }
  }
  const Result view = resultFor(pointerTo(pointee.type), {}, context);
  if (view.link != Result::Link::View) return std::nullopt;
  pointee.java = view.forms.front().type;
  pointee.address = "`Args`.addressOrNull($0, $name)";
  pointee.wrapper = binding::fill(view.forms.front().value, {{"source", "null"}});
  return pointee;
}

}  // namespace

std::vector<api::Type> SmartPointerFamily::elements(const api::Record& record, Context&) const {
  return {record.templateArguments.front()};
}

std::string SmartPointerFamily::word(const api::Record& record, Context& context) const {
  return context.wordFor(pointerTo(record.templateArguments.front()));
}

std::optional<Argument> SmartPointerFamily::argument(const api::Type& type, const Use& use, Context& context) const {
  const api::Record* pointer = recordBehind(type);
  if (pointer == nullptr || !claims(*pointer, context)) return std::nullopt;
  if (const auto pointee = pointeeOf(*pointer, context)) return argumentOf(type, *pointer, *pointee, context);
  if (type.is(Kind::Pointer) || isOutParameter(type) || pointer->templateName == "std::weak_ptr") {
    throw Unsupported("'" + type.written +
                      "', where Java could only pass a copy. Wrap it in a function that takes or returns the value, in "
                      "a header of your own.");
  }
  Argument copy = argumentFor(constPointerTo(pointer->templateArguments.front()), use, context);
  copy.cpp = "sunda::pointerToCopy<" + pointer->type.cpp + ">(" + copy.cpp + ")";
  copy.nullableWord = copy.forms.front().word;
  copy.snippets.push_back(include("smart.hpp"));
  return copy;
}

std::optional<Result> SmartPointerFamily::result(const api::Type& type, const Use& use, Context& context) const {
  const api::Record* pointer = recordBehind(type);
  if (pointer == nullptr || !claims(*pointer, context)) return std::nullopt;
  if (const auto pointee = pointeeOf(*pointer, context)) return resultOf(type, *pointer, *pointee, use, context);
  Result copy = resultFor(constPointerTo(pointer->templateArguments.front()), {}, context);
  const char* value =
      pointer->templateName == "std::weak_ptr" ? "sunda::pointeeOf(($0).lock())" : "sunda::pointeeOf($0)";
  copy.cpp = binding::fill(copy.cpp, type.is(Kind::Pointer) ? "sunda::pointeeAt($0)" : value);
  copy.snippets.push_back(include("smart.hpp"));
  return copy;
}

bool isDeclared(const api::Record& record, config::Family family, Context& context) {
  return !record.templateArguments.empty() && context.traits(record).family == family;
}

bool isOutParameter(const api::Type& type) {
  return (type.is(Kind::Pointer) || type.is(Kind::Reference)) && !type.target().isConst;
}

}  // namespace sunda::types
