#include "types/string.hpp"

#include <fmt/format.h>

#include "types/families.hpp"
#include "types/memory.hpp"
#include "types/primitive.hpp"

namespace sunda::types {
namespace {

using api::Primitive;
using Kind = api::Type::Kind;

bool isCString(const api::Type& type) {
  return type.is(Kind::Pointer) && type.target().isConst && type.target().is(Primitive::Char);
}

ArgumentForm stringForm(const std::string& word) {
  return {.type = "`String`", .word = word, .usesScratch = true, .isCopied = true};
}

/// `const char*`, the standard strings and string views of any character, and `std::filesystem::path`.
/// All but the first cross as the address of a sunda::Text: a pointer and a length.
class StringFamily final : public Family {
  bool claims(const api::Record& record, Context& context) const override {
    if (record.qualifiedName == "std::filesystem::path") return true;
    if (context.traits(record).family == config::Family::StringView) return true;
    return (record.templateName == "std::basic_string" || record.templateName == "std::basic_string_view") &&
           record.templateArguments.front().is(Kind::Primitive);
  }

  std::string word(const api::Record& record, Context& context) const override {
    if (record.templateName.empty() && record.isStandard) return "Path";
    const std::string width = unitOf(record) == "BytePointer" ? "" : context.wordFor(record.templateArguments.front());
    return width + (isView(record) ? "StringView" : "String");
  }

  static bool isView(const api::Record& record) {
    return !record.isStandard || record.templateName == "std::basic_string_view";
  }

  /// The typed pointer to its characters.
  static std::string unitOf(const api::Record& record) {
    const bool hasUnit = !record.templateArguments.empty() && record.templateArguments.front().is(Kind::Primitive);
    return std::string(formsOf(hasUnit ? record.templateArguments.front().primitive : Primitive::Char).pointer);
  }

  const api::Record* stringIn(const api::Type& type, Context& context) const {
    const api::Record* record = recordBehind(type);
    return record != nullptr && claims(*record, context) ? record : nullptr;
  }

  static bool isWritable(const api::Type& type) {
    return (type.is(Kind::Pointer) || type.is(Kind::Reference)) && !type.target().isConst;
  }

  std::optional<Argument> argument(const api::Type& type, const Use& use, Context& context) const override {
    if (isCString(type) && !use.isTaken) {
      Argument argument = addressArgument(type);
      argument.lends = Argument::Lends::Memory;
      argument.forms = {pointerForm("`BytePointer`", type), stringForm("scratch$.cString($0)")};
      return argument;
    }
    const api::Record* record = stringIn(type, context);
    if (record == nullptr) return std::nullopt;
    const std::string unit = "`" + unitOf(*record) + "`";
    const std::string& cpp = record->type.cpp;
    const std::string value = type.is(Kind::Pointer) ? "$0" : "`Args`.present($0, $name)";
    Argument argument{.annotations = "@`StdString` ", .snippets = {include("text.hpp")}};
    if (type.is(Kind::Pointer) && isView(*record) && unit == "`BytePointer`" && !use.isUpcall) {
      // A pointer to views is how C++ takes, or fills, an array of them.
      argument.cpp = fmt::format("sunda::TextSlots<{}>($0).get()", cpp);
      const std::string word = "scratch$.textSlots($0, LIB$, $name)";
      argument.forms = {{.type = unit, .word = word, .usesScratch = true, .isObject = true},
                        {.type = "`String`[]", .word = word, .usesScratch = true}};
      return argument;
    }
    if (type.is(Kind::Pointer) && use.isTaken) {
      argument.cpp = fmt::format("($0 == 0 ? nullptr : new {0}(sunda::text<{0}>($0)))", cpp);
      argument.forms = {{.type = unit, .word = "scratch$.text($0, $name)", .usesScratch = true, .isObject = true}};
      if (unit == "`BytePointer`") argument.forms.push_back(stringForm(argument.forms[0].word));
      return argument;
    }
    // C++ points at a string of its own, which must then outlive the call.
    if (use.isKept && !isView(*record) && (isWritable(type) || type.is(Kind::Pointer))) {
      argument.makesTemporary = argument.keepsTemporary = true;
    }
    if (isWritable(type)) {
      argument.cpp = fmt::format("{}sunda::TextSlot<{}>($0{}).get()", type.is(Kind::Pointer) ? "" : "*", cpp,
                                 argument.keepsTemporary ? ", $temporaries" : "");
      argument.forms = {{.type = unit,
                         .word = "scratch$.textSlot(" + value + ", LIB$, $name)",
                         .usesScratch = true,
                         .isObject = true}};
      return argument;
    }
    if (type.is(Kind::Pointer)) {
      std::string text = fmt::format("sunda::text<{}>($0)", cpp);
      if (argument.keepsTemporary) text = "sunda::keep($temporaries, " + text + ")";
      argument.cpp = "($0 == 0 ? nullptr : sunda::pointerTo(" + text + "))";
    } else {
      argument.cpp = fmt::format("sunda::text<{}>($0)", cpp);
      argument.makesTemporary = type.is(Kind::Reference);
      argument.nullableWord = "scratch$.text($0, $name)";
    }
    const std::string word = "scratch$.text(" + value + ", $name)";
    argument.forms = {{.type = unit, .word = word, .usesScratch = true, .isObject = true}};
    if (unit == "`BytePointer`") argument.forms.push_back(stringForm(word));
    if (isView(*record)) {
      argument.lends = Argument::Lends::Memory;
    } else {
      // C++ gets a string of its own, so nothing can point into Java's.
      for (ArgumentForm& form : argument.forms) form.isCopied = false;
    }
    return argument;
  }

  std::optional<Result> result(const api::Type& type, const Use& use, Context& context) const override {
    if (isCString(type)) {
      Result result = viewResult("`BytePointer`", type, use);
      const bool isOwned = use.returns == config::Returns::Owned;
      result.forms.push_back(
          {.type = "`String`", .value = isOwned ? "LIB$.takeCString($0)" : "`Results`.cString($0)", .isCopy = true});
      return result;
    }
    const api::Record* record = stringIn(type, context);
    if (record == nullptr) return std::nullopt;
    const std::string unit = "`" + unitOf(*record) + "`";
    Result result{.cpp = type.is(Kind::Pointer) ? "sunda::copyTextAt($0)" : "sunda::copyText($0)",
                  .forms = {{.type = unit, .value = "LIB$.ownText(" + blank(unit) + ", $0)"}},
                  .annotations = "@`StdString` ",
                  .snippets = {include("text.hpp")}};
    if (type.is(Kind::Pointer) && use.returns == config::Returns::Owned && !use.isUpcall) {
      result.cpp = "sunda::takeTextAt($0)";
    }
    if (use.isUpcall && isWritable(type)) {
      result.cpp = fmt::format("sunda::TextLoan({}).get()", type.is(Kind::Pointer) ? "$0" : "&$0");
      result.forms[0].value = "LIB$.borrowText(" + blank(unit) + ", $0)";
      result.writeBack = "LIB$.returnText($0, $word);";
    } else if (unit == "`BytePointer`") {
      result.forms.push_back({.type = "`String`", .value = "LIB$.takeString($0)", .isCopy = true});
    }
    return result;
  }
};

}  // namespace

std::optional<Primitive> textUnitOf(const api::Type& type, Context& context) {
  if (type.is(Kind::Pointer)) {
    const api::Type& unit = type.target();
    const bool isCharacter = unit.is(Primitive::Char) || unit.is(Primitive::WChar) || unit.is(Primitive::Char16);
    return unit.isConst && isCharacter ? std::optional(unit.primitive) : std::nullopt;
  }
  const api::Record* record = recordBehind(type);
  if (record == nullptr || !isPassedAsValue(type) || familyOf(*record, context) != &stringFamily()) return std::nullopt;
  if (record->templateArguments.empty()) return record->isStandard ? std::nullopt : std::optional(Primitive::Char);
  return record->templateArguments.front().primitive;
}

const Family& stringFamily() {
  static const StringFamily family;
  return family;
}

}  // namespace sunda::types
