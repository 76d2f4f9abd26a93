#include "plan/members/length_rules.hpp"

#include <fmt/format.h>
#include <llvm/ADT/StringExtras.h>

#include <algorithm>

#include "binding/words.hpp"
#include "rules/rules.hpp"
#include "support/error.hpp"

namespace sunda::plan {
namespace {

using Kind = api::Type::Kind;
using Reading = api::Factor::Reading;

bool isInteger(const api::Type& type) {
  using enum api::Primitive;
  return type.is(Kind::Primitive) &&
         llvm::is_contained({Int8, Int16, Int32, Int64, CLong, SizeT}, type.primitive);
}

bool isIdentifier(llvm::StringRef text) {
  return !text.empty() && !llvm::isDigit(text.front()) &&
         llvm::all_of(text, [](char each) { return llvm::isAlnum(each) || each == '_'; });
}

class Parser {
 public:
  Parser(const config::Rule& rule, const api::Function& function, const std::string& entry)
      : rule_(rule), function_(function), entry_(entry) {}

  /// Nothing if it is for another function that the rule matches.
  [[nodiscard]] std::optional<LengthRule> parse() const {
    const llvm::StringRef subject = llvm::StringRef(entry_).split(':').first.trim();
    llvm::StringRef value = llvm::StringRef(entry_).split(':').second.trim();
    if (!isIdentifier(subject) || value.empty()) {
      fail("is not a name, a colon and a length. Write it as in \"data: size\"");
    }
    LengthRule parsed{.parameter = positionOf(subject)};
    if (!parsed.parameter && subject != "result") return std::nullopt;
    const api::Type& type =
        parsed.parameter ? function_.parameters[*parsed.parameter].type : function_.result;
    // For `operator[]`, the result's length is that of the array which it indexes.
    const bool isSubscript = !parsed.parameter && function_.operatorSymbol == "[]";
    if (!isSubscript && (!type.is(Kind::Pointer) || type.target().is(Kind::Function))) {
      fail(
          fmt::format("is for a pointer to data, and in {} that is '{}'. Narrow the rule's `match`",
                      function_.qualifiedName, type.written));
    }
    if (value == "unknown") return parsed;
    if (value.consume_back("()")) {
      if (parsed.parameter || function_.kind != api::Function::Kind::Method || !isIdentifier(value))
        fail("calls a method, which can give only the length of another method's result");
      parsed.method = value;
      return parsed;
    }
    if (isSubscript) fail("is for an operator[], which takes a method as in \"result: size()\"");
    const bool isBytes = value.consume_back(" bytes") || type.target().is(Kind::Void);
    parsed.extent = {.amount = amountOf(value),
                     .unit = isBytes ? api::Extent::Unit::Bytes : api::Extent::Unit::Elements,
                     .evidence = api::Evidence::Rule,
                     .mayBeNull = true};
    return parsed;
  }

 private:
  [[noreturn]] void fail(const std::string& problem) const {
    throw InputError(fmt::format("{}: the length '{}' {}.", rule_.place, entry_, problem));
  }

  [[nodiscard]] std::optional<std::size_t> positionOf(llvm::StringRef name) const {
    for (std::size_t i = 0; i < function_.parameters.size(); ++i) {
      if (rules::namesParameter(name.str(), function_, i)) return i;
    }
    return std::nullopt;
  }

  [[nodiscard]] api::Amount amountOf(llvm::StringRef sum) const {
    api::Amount amount;
    for (const llvm::StringRef product : llvm::split(sum, '+')) {
      std::vector<api::Factor> factors;
      std::int64_t coefficient = 1;
      for (const llvm::StringRef text : llvm::split(product, '*')) {
        if (std::uint32_t number = 0; text.trim().getAsInteger(10, number)) {
          factors.push_back(factorOf(text.trim()));
        } else if (coefficient *= number; coefficient > INT32_MAX) {
          fail("has a number that is too large");
        }
      }
      std::ranges::sort(factors);
      amount[factors] += coefficient;
    }
    return amount;
  }

  [[nodiscard]] api::Factor factorOf(llvm::StringRef name) const {
    if (!isIdentifier(name)) fail("can have only parameters and numbers, with * or + between them");
    const std::optional<std::size_t> position = positionOf(name);
    if (!position) {
      fail(
          fmt::format("names '{}', and {} has no such parameter. Use the header's name for it, or "
                      "arg0 for the first",
                      name.str(), function_.qualifiedName));
    }
    const api::Type& type = function_.parameters[*position].type;
    const bool isValue = !type.isIndirect() || (type.isReference() && type.target().isConst);
    if (!isInteger(type.isIndirect() ? type.target() : type)) {
      fail(fmt::format("names '{}', which in {} is '{}' and no integer", name.str(),
                       function_.qualifiedName, type.written));
    }
    if (!isValue) return {*position, Reading::Written};
    return {*position, type.value().isUnsigned ? Reading::Unsigned : Reading::Signed};
  }

  const config::Rule& rule_;
  const api::Function& function_;
  const std::string& entry_;
};

}  // namespace

std::vector<LengthRule> lengthRulesOf(const config::Rule& rule, const api::Function& function) {
  std::vector<LengthRule> found;
  for (const std::string& entry : rule.lengths) {
    if (auto parsed = Parser(rule, function, entry).parse()) found.push_back(*std::move(parsed));
  }
  return found;
}

std::string nameOfParameter(const api::Function& function, std::size_t position) {
  const std::string& name = function.parameters[position].name;
  return name.empty() ? fmt::format("arg{}", position) : name;
}

std::string describe(const api::Amount& amount, const api::Function& function) {
  std::string text;
  for (const auto& [factors, coefficient] : llvm::reverse(amount)) {
    std::vector<std::string> words = binding::mapped(
        factors, [&](const api::Factor& each) { return nameOfParameter(function, each.position); });
    if (words.empty() || std::abs(coefficient) != 1)
      words.push_back(std::to_string(std::abs(coefficient)));
    if (coefficient < 0) text += text.empty() ? "-" : " - ";
    if (coefficient >= 0 && !text.empty()) text += " + ";
    text += binding::join(words, " * ");
  }
  return text.empty() ? "0" : text;
}

}  // namespace sunda::plan
