// `macro-types = ["int", "Crate*"]` makes a function of `#define KILOS(crate) ((crate)->kilos)`. With only one type,
// and a macro that is a value, it is the type of the constant.

#include <fmt/format.h>
#include <fmt/ranges.h>
#include <llvm/ADT/STLExtras.h>

#include <utility>

#include "profile/java_types.hpp"
#include "profile/resolution.hpp"

namespace sunda::profile {
namespace {

using Kind = api::Type::Kind;

std::string spelling(const api::Type& type) { return fmt::format("sunda::Id<{}>", type.cpp); }

api::Function functionFor(const api::Declaration& macro, const std::vector<api::Type>& types) {
  api::Function function{.result = types.front(), .isMacro = true};
  static_cast<api::Declaration&>(function) = macro;
  std::vector<std::string> declared;
  std::vector<std::string> names;
  std::vector<std::string> written;
  for (const api::Type& type : llvm::drop_begin(types)) {
    function.parameters.push_back({.type = type, .demands = {.position = names.size()}});
    names.push_back(fmt::format("sundaArgument{}", names.size()));
    declared.push_back(spelling(type) + " " + names.back());
    written.push_back(type.written);
  }
  function.cpp = fmt::format("[]({0}) -> {1} {{ return ({1})({2}({3})); }}", fmt::join(declared, ", "),
                             spelling(function.result), macro.name, fmt::join(names, ", "));
  function.signature = fmt::format("{} {}({})", function.result.written, macro.name, fmt::join(written, ", "));
  return function;
}

bool isFloating(const api::Type& type) { return type.is(api::Primitive::Float) || type.is(api::Primitive::Double); }

void retype(api::Variable& constant, const api::Type& type) {
  // The preset vouches that it is a constant.
  constant.hasSideEffects = false;
  if (constant.type.cpp == type.cpp) return;
  const bool keepsValue = constant.value && type.is(Kind::Primitive) &&
                          (isFloating(type) ? std::holds_alternative<double>(*constant.value)
                                            : std::holds_alternative<std::int64_t>(*constant.value));
  if (!keepsValue) constant.value.reset();
  constant.cpp = fmt::format("({}){}", spelling(type), constant.cpp);
  constant.type = type;
}

/// JavaCPP's constants are `int`, `long` or `double`, and a size is an `int`.
void widen(api::Variable& constant) {
  if (!constant.isMacro || !constant.value || !constant.type.is(Kind::Primitive)) return;
  const auto* integer = std::get_if<std::int64_t>(&*constant.value);
  const bool isSize = constant.type.is(api::Primitive::SizeT) && integer != nullptr && std::in_range<int>(*integer);
  if (constant.type.is(api::Primitive::Float)) constant.type = *primitiveNamed("double");
  if (constant.type.size < sizeof(int) || isSize) constant.type = *primitiveNamed("int");
}

}  // namespace

void resolveMacros(Resolution& resolution) {
  api::Api& api = resolution.api;
  std::ranges::for_each(api.variables, widen);
  for (Entry& entry : resolution.entries) {
    const auto macro = api.namedMacros.find(entry.key.text);
    if (entry.rule.macroTypes.empty() || macro == api.namedMacros.end() || !macro->second.isRoot) continue;
    entry.isResolved = true;
    std::vector<api::Type> types;
    for (const std::string& text : entry.rule.macroTypes) {
      if (const api::Type* type = resolution.typeNamed(text)) {
        types.push_back(*type);
      } else {
        resolution.refuse(entry, "cppTypes", "'" + text + "' is no C++ type.");
      }
    }
    if (types.size() < entry.rule.macroTypes.size()) continue;
    const auto constant = std::ranges::find(api.variables, entry.key.text, &api::Declaration::qualifiedName);
    if (types.size() == 1 && constant != api.variables.end()) {
      retype(*constant, types.front());
      continue;
    }
    std::erase_if(api.skips, [&](const api::Skip& skip) { return skip.qualifiedName == entry.key.text; });
    api.functions.push_back(functionFor(macro->second, types));
  }
}

}  // namespace sunda::profile
