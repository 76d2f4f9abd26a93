#include "binding/java/steps.hpp"

#include <array>
#include <bit>

namespace sunda::java {
namespace {

using step::kWords;

constexpr Step kWordOf{kWords, "of"};
constexpr Step kToFloat{kWords, "toFloat"};
constexpr Step kToDouble{kWords, "toDouble"};

/// For 1, 2, 4 and 8 bytes.
constexpr std::array kLoads{Step{kWords, "loadByte"}, Step{kWords, "loadShort"},
                            Step{kWords, "loadInt"}, Step{kWords, "loadLong"}};
constexpr std::array kStores{Step{kWords, "storeByte"}, Step{kWords, "storeShort"},
                             Step{kWords, "storeInt"}, Step{kWords, "storeLong"}};

std::size_t widthIndex(Primitive type) { return std::countr_zero(bytesOf(type)); }

}  // namespace

Expr blank(const Type& type) {
  static const Expr noPointer = cast(kPointer, kNull);
  return create(type, {noPointer});
}

Expr toWord(Primitive type, const Expr& value) {
  const bool isInteger =
      type != Primitive::Boolean && type != Primitive::Float && type != Primitive::Double;
  return isInteger ? value : kWordOf(value);
}

Expr fromWord(Primitive type, const Expr& word) {
  switch (type) {
    case Primitive::Long: return word;
    case Primitive::Boolean:
      return binary(cast(Primitive::Byte, word), Operator::NotEqual, number(0));
    case Primitive::Float: return kToFloat(word);
    case Primitive::Double: return kToDouble(word);
    default: return cast(type, word);
  }
}

Expr load(Primitive type, const Expr& address) { return kLoads.at(widthIndex(type))(address); }

Expr store(Primitive type, const Expr& address, const Expr& word) {
  return kStores.at(widthIndex(type))(address, word);
}

}  // namespace sunda::java
