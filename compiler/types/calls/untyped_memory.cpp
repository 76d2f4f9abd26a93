// A `void*` that comes with a size is a buffer. So `void send(const void* data, size_t size)` has,
// besides `send(Pointer, long)`:
//
//     send(byte[], long)   send(Buffer, long)   send(short[], long)   ...   send(double[], long)

#include <llvm/ADT/StringExtras.h>

#include <algorithm>
#include <array>

#include "binding/java/steps.hpp"
#include "types/calls/call.hpp"

namespace sunda::types {
namespace {

using java::Primitive;
using java::Step;
using Kind = api::Type::Kind;

constexpr Step kCopyIn{java::kScratch, "in"};
constexpr Step kCopyInAndOut{java::kScratch, "inOut"};
constexpr Step kExpectBytes{java::RuntimeClass{"Lengths"}, "expectBytes"};
constexpr Step kUnsigned{java::RuntimeClass{"Lengths"}, "unsigned"};

constexpr std::array kWiderElements{Primitive::Short, Primitive::Int, Primitive::Long,
                                    Primitive::Float, Primitive::Double};
/// With more buffers than this, they all have one form.
constexpr std::size_t kMostMixed = 2;

bool mentionsAny(llvm::StringRef name, llvm::StringRef words) {
  return llvm::any_of(llvm::split(words, ' '),
                      [&](llvm::StringRef word) { return name.contains_insensitive(word); });
}

bool isSize(const api::Parameter& parameter) {
  using enum api::Primitive;
  const api::Type& type = parameter.type;
  if (!type.is(SizeT) && !type.is(Int32) && !type.is(Int64) && !type.is(CLong)) return false;
  if (parameter.name.empty() || parameter.name == "n") return type.is(SizeT);
  return mentionsAny(parameter.name, "size sz len capacity bytes count");
}

/// Whether C++ only passes the pointer on, or frees it. A copy of an array would not serve.
bool isAddressOnly(const Call& call, std::size_t i) {
  const Callable& callable = call.callable;
  const auto isTransferred = [&](const Transfer& each) { return each.parameter == i; };
  return std::ranges::count(callable.contract.taken, i) > 0 ||
         std::ranges::any_of(callable.contract.transfers, isTransferred) ||
         mentionsAny(callable.parameters[i].name, "user ctx context opaque handle self hint") ||
         mentionsAny(callable.name, "alloc free delete release destroy mmap unmap remap");
}

struct Untyped {
  std::size_t index;
  /// The parameter that has its size, if the function's contract has no check of that.
  std::optional<std::size_t> size;
};

std::vector<Untyped> untypedIn(const Call& call, const Overload& overload) {
  const std::vector<api::Parameter>& parameters = call.callable.parameters;
  std::vector<Untyped> found;
  for (std::size_t i = 0; i < call.arguments.size(); ++i) {
    const api::Parameter& parameter = parameters[i];
    if (!parameter.type.is(Kind::Pointer) || !parameter.type.target().is(Kind::Void) ||
        overload.arguments[i].type != java::kPointer || !call.arguments[i].scalar ||
        isAddressOnly(call, i)) {
      continue;
    }
    const auto dependsOnArgument = [](const api::Extent& extent) {
      return std::ranges::any_of(extent.amount,
                                 [](const auto& term) { return !term.first.empty(); });
    };
    if (std::ranges::any_of(parameter.demands.extents, dependsOnArgument)) {
      found.push_back({i, std::nullopt});
    } else if (i + 1 < call.arguments.size() && isSize(parameters[i + 1])) {
      found.push_back({i, i + 1});
    }
  }
  return found;
}

ArgumentMapping mappingFor(const Call& call, const Untyped& untyped, const java::Type& type) {
  const std::vector<api::Parameter>& parameters = call.callable.parameters;
  const Step& copy = parameters[untyped.index].type.target().isConst ? kCopyIn : kCopyInAndOut;
  ArgumentMapping mapping{
      .type = type, .word = copy(java::kValue, java::number(0), java::kName), .isCopied = true};
  if (untyped.size) {
    const java::Expr size = java::variable(call.names[*untyped.size]);
    mapping.commit = kExpectBytes(
        java::kValue, parameters[*untyped.size].type.isUnsigned ? kUnsigned(size) : size,
        java::kName);
  }
  return mapping;
}

/// The Java types of so many buffers, in each overload.
std::vector<std::vector<java::Type>> formsOf(std::size_t count) {
  const java::Type bytes = java::Type(Primitive::Byte).array();
  const java::Type buffer = java::RuntimeClass{"Buffer"};
  std::vector<std::vector<java::Type>> forms{std::vector(count, bytes), std::vector(count, buffer)};
  const auto mix = [&](const java::Type& one, const java::Type& other) {
    if (count != kMostMixed) return;
    forms.push_back({one, other});
    forms.push_back({other, one});
  };
  mix(bytes, buffer);
  mix(bytes, java::kPointer);
  mix(buffer, java::kPointer);
  for (const Primitive element : kWiderElements) {
    forms.emplace_back(count, java::Type(element).array());
    mix(bytes, java::Type(element).array());
  }
  return forms;
}

}  // namespace

std::vector<Overload> withArraysForUntyped(const Call& call, const Overload& overload) {
  std::vector<Overload> overloads;
  const std::vector<Untyped> untyped = untypedIn(call, overload);
  if (untyped.empty() || !call.callable.method.subject) return overloads;
  for (const std::vector<java::Type>& form : formsOf(untyped.size())) {
    Overload& added = overloads.emplace_back(overload);
    added.isOverridable = false;
    added.isAddition = added.isLastResort = true;
    for (std::size_t i = 0; i < untyped.size(); ++i) {
      if (form[i] != java::kPointer)
        added.arguments[untyped[i].index] = mappingFor(call, untyped[i], form[i]);
    }
  }
  return overloads;
}

}  // namespace sunda::types
