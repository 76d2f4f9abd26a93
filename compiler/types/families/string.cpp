#include <sunda/protocol/text.hpp>

#include "binding/java/steps.hpp"
#include "types/common/memory.hpp"
#include "types/common/primitive.hpp"
#include "types/common/smart_pointer.hpp"
#include "types/common/text.hpp"

namespace sunda::types {
namespace {

using api::Primitive;
using cpp::code;
using java::Expr;
using java::kLibrary;
using java::kScratch;
using java::Step;
using Kind = api::Type::Kind;

constexpr Step kCString{kScratch, "cString"};
constexpr Step kText{kScratch, "text"};
/// A text that C++ may change, which is then copied back.
constexpr Step kChangingText{kScratch, "textSlot"};
constexpr Step kChangingTexts{kScratch, "textSlots"};
/// (value, library, slot, C++ type, is written, name): the address of a string that C++ may store.
constexpr Step kSharedText{kScratch, "sharedText"};
constexpr Step kReadCString{java::step::kResults, "cString"};
constexpr Step kTakeCString{kLibrary, "takeCString"};
/// For a callback that may change C++'s string: a copy of it, and afterwards the change.
constexpr Step kBorrowText{kLibrary, "borrowText"};
constexpr Step kReturnText{kLibrary, "returnText"};

/// Each takes the size of a character last.
constexpr java::RuntimeClass kWideTexts{"WideTexts"};
constexpr Step kWideCString{kWideTexts, "cString"};
constexpr Step kWideText{kWideTexts, "text"};
constexpr Step kReadWideCString{kWideTexts, "read"};
constexpr Step kTakeWideText{kWideTexts, "take"};

/// No typed pointer fits `wchar_t` in a jar for both Linux and Windows, so its text is a String.
bool variesInWidth(const api::Type& unit) {
  return unit.variesByTarget && (unit.is(Primitive::WChar) || unit.is(Primitive::Char16));
}

bool variesInWidth(const api::Record& record) {
  return !record.templateArguments.empty() && variesInWidth(record.templateArguments.front());
}

bool isVaryingCString(const api::Type& type) {
  return type.is(Kind::Pointer) && type.target().isConst && variesInWidth(type.target());
}

Expr widthOf(const api::Type& unit) { return java::step::valueOf(binding::sizeOf(unit)); }

Expr textWord(const api::Record& record, const Expr& value) {
  return variesInWidth(record)
             ? kWideText(kScratch, value, widthOf(record.templateArguments.front()))
             : kText(value, java::kName);
}

bool isCString(const api::Type& type) {
  return type.is(Kind::Pointer) && type.target().isConst && type.target().is(Primitive::Char);
}

bool isView(const api::Record& record) {
  return !record.isStandard || record.templateName == "std::basic_string_view";
}

/// The typed pointer to its characters.
java::RuntimeClass pointerOf(const api::Record& record) {
  const bool hasUnit =
      !record.templateArguments.empty() && record.templateArguments.front().is(Kind::Primitive);
  return javaTypesOf(hasUnit ? record.templateArguments.front().primitive : Primitive::Char)
      .pointer;
}

/// Only a string of bytes can also be a Java String.
bool isNarrow(const api::Record& record) { return pointerOf(record) == java::kBytePointer; }

std::vector<ArgumentMapping> readOnlyMappings(const api::Record& record, const Expr& value,
                                              bool isCopySeen) {
  const Expr word = textWord(record, value);
  if (variesInWidth(record)) return {{.type = java::kString, .word = word, .isCopied = isCopySeen}};
  std::vector<ArgumentMapping> mappings{
      {.type = pointerOf(record), .word = word, .isObject = true}};
  if (isNarrow(record))
    mappings.push_back({.type = java::kString, .word = word, .isCopied = isCopySeen});
  return mappings;
}

/// Java makes the string, and has the typed pointer follow it from then on.
Argument sharedArgument(const api::Type& type, const api::Record& record) {
  const cpp::Thunk make("shared strings", 3,
                        code("sunda::SharedString<{}>::make({}, {}, {})", record.type.cpp,
                             cpp::word(0), cpp::word(1), cpp::word(2)),
                        {"shared_text.hpp"});
  const bool isWritten = !type.target().isConst;
  const Expr word = kSharedText(java::kValue, kLibrary, binding::Slot(make),
                                java::text(record.type.cpp), java::boolean(isWritten), java::kName);
  const bool isPointer = type.is(Kind::Pointer);
  Argument argument{
      .cpp = addressArgument(type).cpp,
      .mappings = {{.type = pointerOf(record),
                    .word = isPointer ? word : word.with(java::kValue, presentValue()),
                    .isCopied = true}},
      .annotations = {{"StdString"}},
      .lends = Argument::Lends::Memory};
  if (isWritten) return argument;
  if (!isPointer) argument.nullableWord = word;
  if (isNarrow(record)) {
    argument.mappings.push_back(argument.mappings.front());
    argument.mappings.back().type = java::kString;
  }
  return argument;
}

Argument stringArgument(const api::Type& type, const api::Record& record, const Use& use) {
  const std::string& string = record.type.cpp;
  const bool isPointer = type.is(Kind::Pointer);
  const Expr value = isPointer ? java::kValue : presentValue();
  const cpp::Code text = code("sunda::text<{}>({})", string, cpp::kValue);
  Argument argument{.annotations = {{"StdString"}}, .headers = {"text.hpp"}};
  if (isPointer && isView(record) && isNarrow(record) && !use.isUpcall) {
    // A pointer to views is how C++ takes, or fills, an array of them.
    argument.cpp = code("sunda::TextSlots<{}>({}).get()", string, cpp::kValue);
    const Expr word = kChangingTexts(value, kLibrary, java::kName);
    argument.mappings = {{.type = java::kBytePointer, .word = word, .isObject = true},
                         {.type = java::Type(java::kString).array(), .word = word}};
    return argument;
  }
  if (isPointer && use.isTaken) {
    argument.cpp = code("({} == 0 ? nullptr : new {}({}))", cpp::kValue, string, text);
    argument.mappings = readOnlyMappings(record, value, /*isCopySeen=*/true);
    return argument;
  }
  const bool isKept = use.isKept && !isView(record) && (isOutParameter(type) || isPointer);
  if (use.text == Use::Text::Shared || isKept) return sharedArgument(type, record);
  argument.needsProgress =
      use.text == Use::Text::PastThrow && record.type.size <= sizeof(LentText::room);
  const cpp::Code lent = code("sunda::LentString<{}>({}, {})", string, cpp::kValue, kProgress);
  if (isOutParameter(type)) {
    const cpp::Code arguments =
        argument.needsProgress ? code("{}, {}.get()", cpp::kValue, lent) : cpp::kValue;
    argument.cpp = code("{}sunda::TextSlot<{}>({}).get()", isPointer ? "" : "*", string, arguments);
    argument.mappings = {{.type = pointerOf(record),
                          .word = kChangingText(value, kLibrary, java::kName),
                          .isObject = true}};
    return argument;
  }
  if (isPointer) {
    argument.cpp = argument.needsProgress
                       ? code("static_cast<{}>({}.get())", type.cpp, lent)
                       : code("({} == 0 ? nullptr : sunda::pointerTo({}))", cpp::kValue, text);
  } else {
    argument.cpp = argument.needsProgress ? code("{}.value()", lent) : text;
    argument.makesTemporary = type.is(Kind::Reference);
    argument.nullableWord = textWord(record, java::kValue);
  }
  // A view points at Java's copy. Any other string has characters of its own.
  argument.mappings = readOnlyMappings(record, value, isView(record));
  if (isView(record)) argument.lends = Argument::Lends::Memory;
  return argument;
}

Result stringResult(const api::Type& type, const api::Record& record, const Use& use) {
  const bool isPointer = type.is(Kind::Pointer);
  Result result = textResult(pointerOf(record));
  if (variesInWidth(record)) {
    const Expr width = widthOf(record.templateArguments.front());
    result.mappings = {{.type = java::kString,
                        .value = kTakeWideText(kLibrary, java::kValue, width),
                        .isCopy = true}};
  }
  if (use.isUpcall && isOutParameter(type)) {
    result.cpp = code("sunda::TextLoan({}{}).get()", isPointer ? "" : "&", cpp::kValue);
    result.mappings = {{.type = pointerOf(record),
                        .value = kBorrowText(java::blank(pointerOf(record)), java::kValue)}};
    result.writeBack = kReturnText(java::kValue, java::kWord);
  } else if (isPointer) {
    const bool isOwned = use.returns == config::Returns::Owned && !use.isUpcall;
    result.cpp = cpp::call(isOwned ? "sunda::takeTextAt" : "sunda::copyTextAt", {cpp::kValue});
  }
  return result;
}

/// `const char*`, the standard strings and string views of any character, and
/// `std::filesystem::path`. All but the first cross as the address of a sunda::Text: a pointer and
/// a length.
class StringFamily final : public Family {
  bool claims(const api::Record& record, const Declarations& declarations) const override {
    if (record.qualifiedName == "std::filesystem::path") return true;
    if (declarations.traits(record).family == config::Family::StringView) return true;
    return (record.templateName == "std::basic_string" ||
            record.templateName == "std::basic_string_view") &&
           record.templateArguments.front().is(Kind::Primitive);
  }
  [[nodiscard]] bool isText() const override { return true; }

  std::string name(const api::Record& record, const Declarations& declarations) const override {
    if (record.templateName.empty() && record.isStandard) return "Path";
    std::string width =
        isNarrow(record) ? "" : declarations.namePart(record.templateArguments.front());
    if (variesInWidth(record)) width = javaTypesOf(Primitive::WChar).namePart;
    return width + (isView(record) ? "StringView" : "String");
  }

  std::optional<Argument> argument(const api::Type& type, const Use& use,
                                   const Context& context) const override {
    if (isCString(type) && !use.isTaken) {
      Argument argument = addressArgument(type);
      argument.lends = Argument::Lends::Memory;
      argument.mappings = {
          pointerMapping(java::kBytePointer, type),
          {.type = java::kString, .word = kCString(java::kValue), .isCopied = true}};
      return argument;
    }
    if (isVaryingCString(type) && !use.isTaken) {
      Argument argument = addressArgument(type);
      argument.lends = Argument::Lends::Memory;
      argument.mappings = {{.type = java::kString,
                            .word = kWideCString(kScratch, java::kValue, widthOf(type.target())),
                            .isCopied = true}};
      return argument;
    }
    const api::Record* record = claimedBehind(type, context);
    return record != nullptr ? std::optional(stringArgument(type, *record, use)) : std::nullopt;
  }

  std::optional<Result> result(const api::Type& type, const Use& use,
                               const Context& context) const override {
    if (isCString(type)) {
      Result result = memoryResult(java::kBytePointer, type, use);
      const Step& read = use.returns == config::Returns::Owned ? kTakeCString : kReadCString;
      result.mappings.push_back(
          {.type = java::kString, .value = read(java::kValue), .isCopy = true});
      return result;
    }
    if (isVaryingCString(type) && use.returns != config::Returns::Owned) {
      Result result = memoryResult(java::kPointer, type, use);
      result.mappings = {{.type = java::kString,
                          .value = kReadWideCString(java::kValue, widthOf(type.target())),
                          .isCopy = true}};
      return result;
    }
    const api::Record* record = claimedBehind(type, context);
    return record != nullptr ? std::optional(stringResult(type, *record, use)) : std::nullopt;
  }
};

const Registration<StringFamily> registration("string");

}  // namespace
}  // namespace sunda::types
