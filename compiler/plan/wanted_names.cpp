#include <fmt/format.h>
#include <llvm/ADT/StringExtras.h>

#include <algorithm>

#include "binding/text.hpp"
#include "config/new_name.hpp"
#include "plan/passes.hpp"
#include "support/error.hpp"
#include "types/family.hpp"
#include "types/primitive.hpp"

namespace sunda::plan {
namespace {

using Kind = api::Type::Kind;

/// File systems allow 255 bytes, and a nested class adds its own name to its file's.
constexpr std::size_t kLongestName = 150;

/// Type arguments go before the template's name, and numbers after it: `Matrix<float, 3, 4>` is `FloatMatrix3_4`.
std::string instanceName(const api::Record& record, Planner& planner) {
  std::string types;
  std::vector<std::string> numbers;
  for (std::size_t i = 0; i < record.significantArguments; ++i) {
    const api::Type& argument = record.templateArguments[i];
    if (argument.is(Kind::Constant)) {
      numbers.push_back(planner.wordFor(argument));
    } else {
      types += (argument.isConst ? "Const" : "") + planner.wordFor(argument);
    }
  }
  const std::string own = types.empty() && !record.isStandard ? record.name : binding::camelCase(record.name);
  return types + own + binding::join(numbers, "_");
}

}  // namespace

const api::Declaration* namingAlias(const api::Record& record) {
  if (record.templateName.empty()) return nullptr;
  const auto found = std::ranges::find(record.aliases, nullptr, &api::Declaration::parent);
  return found == record.aliases.end() ? nullptr : &*found;
}

std::string wantedName(const api::Record& record, Planner& planner) {
  if (const auto rename = planner.renamed(record.type)) return rename->substr(rename->rfind('.') + 1);
  const types::Family* family = types::familyOf(record, planner);
  const api::Declaration* alias = namingAlias(record);
  std::string name = record.name;
  if (alias != nullptr && types::hasJavaClass(record, planner)) {
    name = alias->name;
  } else if (family != nullptr) {
    name = family->word(record, planner);
  } else if (record.isStandard) {
    name = "Std" + binding::camelCase(instanceName(record, planner));
  } else if (!record.templateName.empty()) {
    name = instanceName(record, planner);
  }
  return name.size() > kLongestName ? name.substr(0, kLongestName) + digestOf(name).substr(0, 6) : name;
}

std::string composedWord(const api::Type& type, Planner& planner) {
  switch (type.kind) {
    case Kind::Void: return "Void";
    case Kind::Primitive: return std::string(types::formsOf(type.primitive).word);
    case Kind::Enum: return binding::capitalised(type.enumeration->name);
    case Kind::Record: return binding::capitalised(wantedName(*type.record, planner));
    case Kind::Reference:
    case Kind::RvalueReference: return composedWord(type.target(), planner);
    case Kind::Array: return composedWord(type.target(), planner) + "Array";
    case Kind::NullPointer: return "Null";
    case Kind::Function: return "Function";
    case Kind::MemberPointer: {
      std::string word = composedWord(type.record->type, planner);
      if (!type.target().is(Kind::Function)) return word + composedWord(type.target(), planner) + "Field";
      for (const api::Type& part : type.target().parts) word += composedWord(part, planner);
      return word + "Method";
    }
    case Kind::Constant: {
      const auto value = static_cast<std::int64_t>(type.length);
      return value < 0 ? fmt::format("Minus{}", -type.length) : std::to_string(value);
    }
    case Kind::Pointer:
      if (type.target().is(Kind::Record) || type.target().is(Kind::Function))
        return composedWord(type.target(), planner);
      return (type.target().is(Kind::Void) ? "" : composedWord(type.target(), planner)) + "Pointer";
    default: return "";
  }
}

std::string newName(const config::Rule& rule, const api::Declaration& declaration,
                    const std::vector<api::Type>& arguments, Planner& planner) {
  const std::string name =
      config::fillPlaceholders(rule.rename.value_or(""), [&](const std::string& key) -> std::string {
        if (key == "name") return declaration.name;
        if (key == "outer" && declaration.parent != nullptr) return wantedName(*declaration.parent, planner);
        std::size_t index = 0;
        if (llvm::to_integer(key, index) && index < arguments.size()) return planner.wordFor(arguments[index]);
        throw InputError(fmt::format("{}: {} has nothing for the {{{}}} in `rename`. Narrow the rule's `match`.",
                                     rule.place, declaration.qualifiedName, key));
      });
  if (const config::Problem problem = config::checkJavaPackage(name)) {
    throw InputError(
        fmt::format("{}: for {}, {} Or narrow the rule's `match`.", rule.place, declaration.qualifiedName, *problem));
  }
  return name;
}

}  // namespace sunda::plan
