#include "emit/java_literals.hpp"

#include <fmt/format.h>
#include <llvm/ADT/SmallVector.h>
#include <llvm/Support/ConvertUTF.h>

namespace sunda::emit {

std::string stringLiteral(std::string_view text) {
  llvm::SmallVector<llvm::UTF16> units;
  if (!llvm::convertUTF8ToUTF16String(text, units)) {
    units.assign(llvm::StringRef(text).bytes_begin(), llvm::StringRef(text).bytes_end());
  }
  std::string literal = "\"";
  for (const unsigned unit : units) {
    if (unit == '"' || unit == '\\') {
      literal += {'\\', static_cast<char>(unit)};
    } else if (unit == '\n') {
      literal += "\\n";
    } else if (unit < ' ' || unit == 0x7F) {
      // Octal, as javac reads a Unicode escape before it knows that it is in a string.
      literal += fmt::format("\\{:03o}", unit);
    } else if (unit > 0x7F) {
      literal += fmt::format("\\u{:04x}", unit);
    } else {
      literal += static_cast<char>(unit);
    }
  }
  return literal + '"';
}

std::string integerLiteral(const java::node::Integer& integer) {
  const char* suffix = integer.type == java::Primitive::Long ? "L" : "";
  if (integer.isHash)
    return fmt::format("{:#x}{}", static_cast<std::uint64_t>(integer.value), suffix);
  return std::to_string(integer.value) + suffix;
}

std::string floatingLiteral(const java::node::Floating& floating) {
  const bool isFloat = floating.type == java::Primitive::Float;
  std::string digits = isFloat ? fmt::format("{}", static_cast<float>(floating.value))
                               : fmt::format("{}", floating.value);
  if (digits.find_first_of(".e") == std::string::npos) digits += ".0";
  return isFloat ? digits + "f" : digits;
}

}  // namespace sunda::emit
