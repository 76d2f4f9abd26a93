#include <algorithm>
#include <array>

#include "binding/java/steps.hpp"
#include "types/class_builder.hpp"
#include "types/common/memory.hpp"
#include "types/inheritance.hpp"

namespace sunda::types {
namespace {

using Kind = api::Type::Kind;

constexpr std::array<std::string_view, 14> kOpaqueRecords{
    "std::basic_filebuf",       "std::basic_fstream",
    "std::basic_ifstream",      "std::basic_ios",
    "std::basic_iostream",      "std::basic_istream",
    "std::basic_istringstream", "std::basic_ofstream",
    "std::basic_ostream",       "std::basic_streambuf",
    "std::basic_ostringstream", "std::basic_stringstream",
    "std::exception",           "std::ios_base",
};

/// `Pointer`, or the class of the library's `typedef void X` that the target was written with.
java::Type classFor(const api::Type& target, const Context& context) {
  const auto namesIt = [&](const api::Typedef& alias) {
    return alias.type.is(Kind::Void) && alias.name == target.alias;
  };
  if (!target.is(Kind::Void) || target.alias.empty()) return java::kPointer;
  const std::string key = "void " + target.alias;
  if (std::ranges::none_of(context.api().typedefs, namesIt) &&
      !context.inheritance().requested(key))
    return java::kPointer;
  return java::Type(java::ClassRequest{.name = {target.alias}, .key = key, .cpp = target});
}

/// What Java only holds by address, as a plain Pointer: `void*`, `FILE*`, streams.
class OpaqueFamily final : public Family {
  bool claims(const api::Record& record, const Declarations&) const override {
    const std::string& name =
        record.templateName.empty() ? record.qualifiedName : record.templateName;
    return record.isStandard && std::ranges::find(kOpaqueRecords, name) != kOpaqueRecords.end();
  }

  [[nodiscard]] bool has(const api::Type& type, const Context& context) const {
    if (!type.isIndirect()) return false;
    return type.target().is(Kind::Void) || type.target().is(Kind::Opaque) ||
           claimedBehind(type, context) != nullptr;
  }

  std::optional<Argument> argument(const api::Type& type, const Use& use,
                                   const Context& context) const override {
    if (!has(type, context)) return std::nullopt;
    Argument argument = addressArgument(type);
    argument.lends = Argument::Lends::Memory;
    ArgumentMapping& mapping = argument.mappings.emplace_back(pointerMapping(java::kPointer, type));
    if (use.isTaken) mapping.commit = java::step::give(java::kValue, java::kName);
    if (const java::Type own = classFor(type.target(), context); own != mapping.type) {
      // C++ takes any pointer here, so Java does too.
      argument.wider = mapping;
      mapping.type = own;
    }
    return argument;
  }

  std::optional<Result> result(const api::Type& type, const Use& use,
                               const Context& context) const override {
    if (!has(type, context)) return std::nullopt;
    return memoryResult(classFor(type.target(), context), type, use);
  }

  bool fulfil(const java::ClassRequest& request, ClassBuilder& builder) const override {
    if (!request.cpp.is(Kind::Void)) return false;
    builder.owner.runtimeBase = java::kPointer;
    builder.owner.doc.cpp = "typedef void " + request.cpp.alias;
    builder.owner.annotations = {{"Opaque"}};
    builder.owner.methods = {binding::castConstructor(), binding::nullConstructor()};
    return true;
  }
};

const Registration<OpaqueFamily> registration("opaque");

}  // namespace
}  // namespace sunda::types
