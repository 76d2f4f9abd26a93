// Values with an adapter. A string or a smart pointer crosses as it does in a generated method.
// Anything else goes through the adapter itself, by the protocol in <sunda/adapters.hpp>.

#include "binding/java/steps.hpp"
#include "plan/natives/values.hpp"
#include "types/calls/callable.hpp"
#include "types/family.hpp"

namespace sunda::plan {
namespace {

using cpp::code;
using java::kLibrary;
using java::kValue;
using java::Step;
using natives::Value;
using types::Argument;
using types::Result;
using AdapterKind = natives::Adapter::Kind;
using JavaKind = natives::JavaType::Kind;
using Kind = api::Type::Kind;

constexpr java::RuntimeClass kAdapters{"Adapters"};
/// (scratch, value, its address, is text, is written, name)
constexpr Step kAdaptedArgument{kAdapters, "argument"};
/// (wrapper, word, library)
constexpr Step kAdaptedPointer{kAdapters, "result"};
constexpr Step kAdaptedArray{kAdapters, "array"};
constexpr Step kToBuffer{java::step::kResults, "buffer"};
constexpr Step kTakeWideText{java::RuntimeClass{"WideTexts"}, "take"};

/// A library's adapter may do anything, so it is passed over only for the sake of an object that
/// generated methods hold by their own smart pointer.
bool mayUseDeclared(const Value& value, const api::Type& declared, const NativeClasses& classes) {
  if (value.isUtf16) return false;
  const api::Record* record = types::recordBehind(declared);
  if (value.adapter.kind == AdapterKind::Users) {
    const natives::Class* own = classes.find(javaTypeOf(value.java));
    return own != nullptr && own->origin == natives::Class::Origin::Generated;
  }
  return value.adapter.kind != AdapterKind::Container && record != nullptr;
}

bool hasAdaptedType(const Value& value) {
  return value.types.adapted.is(Kind::Record) && !value.isUtf16;
}

types::Unsupported noSmartPointer(const Value& value) {
  return types::Unsupported(
      "a smart pointer to what " + java::describe(javaTypeOf(value.java)) +
      " does not stand for. Give the pointer a class of its own, with @Name.");
}

bool isWritten(const Value& value, const std::optional<api::Type>& declared,
               const types::Use& use) {
  if (value.adapter.isConst || value.java.kind == JavaKind::String || use.isUpcall) return false;
  // A library's adapter may count on being asked, to keep what it has made from freeing Java's.
  if (value.adapter.kind == AdapterKind::Users) return true;
  return !declared || (declared->isIndirect() && !declared->is(Kind::RvalueReference) &&
                       !declared->target().isConst);
}

}  // namespace

FittedArgument adaptedArgument(const Value& value, const std::optional<api::Type>& declared,
                               const types::Use& use, const NativeClasses& classes) {
  if (declared && mayUseDeclared(value, *declared, classes)) {
    if (std::optional<FittedArgument> fitted = ownArgument(value, *declared, use, classes)) {
      fitted->isAsDeclared = true;
      return *fitted;
    }
  }
  const types::Use plain{.name = use.name, .isUpcall = use.isUpcall};
  if (value.adapter.kind == AdapterKind::SmartPointer) {
    auto fitted = hasAdaptedType(value) ? ownArgument(value, value.types.adapted, plain, classes)
                                        : std::nullopt;
    if (!fitted) throw noSmartPointer(value);
    cpp::Code& cpp = fitted->conversion.cpp;
    cpp = codeOf(value.passing, code("sunda::variable({}({}))", value.adapter.type, cpp));
    return *fitted;
  }
  const bool writes = isWritten(value, declared, use);
  FittedArgument fitted = naturalArgument(value, /*isConst=*/!writes, plain, classes);
  Argument& argument = fitted.conversion;
  types::ArgumentMapping& mapping = argument.mappings.front();
  mapping.word = kAdaptedArgument(java::kScratch, kValue, mapping.word,
                                  java::boolean(value.adapter.kind == AdapterKind::String),
                                  java::boolean(writes), java::kName);
  argument.cpp = codeOf(value.passing, code("sunda::Adapting<{}, {}, {}>({}).get()",
                                            value.adapter.type, value.cast, writes, cpp::kValue));
  argument.scalar.reset();
  // Sunda's own adapters give C++ a copy.
  if (value.adapter.kind != AdapterKind::Users) argument.lends = Argument::Lends::Nothing;
  return fitted;
}

FittedResult adaptedResult(const Value& value, const api::Type& declared,
                           const ResultSource& source, const NativeClasses& classes) {
  if (mayUseDeclared(value, declared, classes)) {
    if (std::optional<FittedResult> fitted = ownResult(value, declared, source, classes)) {
      fitted->isAsDeclared = true;
      return *fitted;
    }
  }
  const cpp::Code taken = codeOf(value.taking, code("({})", cpp::kValue));
  if (value.adapter.kind == AdapterKind::SmartPointer) {
    const auto plain = [&](const api::Type& type) {
      return types::resultFor(type, {}, classes.context);
    };
    auto fitted = hasAdaptedType(value) ? ownResult(value, value.types.adapted, plain, classes)
                                        : std::nullopt;
    if (!fitted) throw noSmartPointer(value);
    cpp::Code& cpp = fitted->conversion.cpp;
    cpp = cpp.with(cpp::kValue, code("{}({})", value.types.adapted.cpp, taken));
    return *fitted;
  }
  const java::Type mapped = javaTypeOf(value.java);
  const cpp::Code adapter = code("{}({})", value.adapter.type, taken);
  const bool isText = value.java.kind == JavaKind::String;
  if (isText || value.java.kind == JavaKind::Array) {
    java::Expr copy = kAdaptedArray(java::classLiteral(mapped), kValue, kLibrary);
    if (isText)
      copy = value.isUtf16 ? kTakeWideText(kLibrary, kValue, java::number(2))
                           : java::step::takeString(kValue);
    return {{.cpp = code("sunda::adaptedCopy<{}, {}>({})", value.cast, isText, adapter),
             .mappings = {{.type = mapped, .value = copy, .isCopy = true}}},
            value.types.adapted};
  }
  const bool isBuffer = value.java.kind == JavaKind::Buffer;
  const bool mayBeView = value.adapter.kind == AdapterKind::Users;
  const java::Expr pointer =
      kAdaptedPointer(java::blank(isBuffer ? pointerClassOf(value) : mapped), kValue, kLibrary);
  Result result{.cpp = code("sunda::adaptedResult<{}>({})", value.cast, adapter),
                .mappings = {{.type = mapped, .value = pointer}},
                .dependence = mayBeView ? types::Dependence::Keeper : types::Dependence::None};
  if (isBuffer) result.mappings.front().finish = kToBuffer(kValue);
  return {result, value.types.adapted};
}

}  // namespace sunda::plan
