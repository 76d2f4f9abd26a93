#include "profile/java_types.hpp"

#include <llvm/ADT/StringExtras.h>

#include <map>

namespace sunda::profile {

std::optional<api::Type> primitiveNamed(const std::string& name) {
  struct Row {
    api::Primitive primitive;
    std::uint64_t size;
    const char* cpp;
  };
  using enum api::Primitive;
  static const std::map<std::string, Row> rows{{"boolean", {Bool, 1, "bool"}}, {"byte", {Int8, 1, "signed char"}},
                                               {"short", {Int16, 2, "short"}}, {"char", {Char16, 2, "char16_t"}},
                                               {"int", {Int32, 4, "int"}},     {"long", {Int64, 8, "long long"}},
                                               {"float", {Float, 4, "float"}}, {"double", {Double, 8, "double"}}};
  const auto found = rows.find(name);
  if (found == rows.end()) return std::nullopt;
  const auto& [primitive, size, cpp] = found->second;
  return api::Type{
      .kind = api::Type::Kind::Primitive, .primitive = primitive, .size = size, .cpp = cpp, .written = cpp};
}

bool isBuiltIn(const std::string& name) {
  constexpr llvm::StringRef classes =
      "String Pointer PointerPointer BoolPointer BytePointer ShortPointer CharPointer IntPointer LongPointer "
      "CLongPointer SizeTPointer FloatPointer DoublePointer FunctionPointer ByteBuffer ShortBuffer CharBuffer "
      "IntBuffer LongBuffer FloatBuffer DoubleBuffer";
  return primitiveNamed(name) || name.ends_with("[]") || name.ends_with("...") ||
         llvm::is_contained(llvm::split(classes, ' '), name);
}

}  // namespace sunda::profile
