#pragma once

#include <clang/AST/Decl.h>

#include <vector>

namespace sunda::read {

/// What a function of the C or C++ library does with a pointer that it is given.
struct KnownUse {
  bool isText = false;     ///< It reads up to a zero.
  bool endsRange = false;  ///< It uses the elements from the argument before up to this one.
  /// It uses as many elements as the product of these arguments. Those of a `void*` are bytes.
  std::vector<unsigned> counts = {};
};

KnownUse knownUseOf(const clang::FunctionDecl& function, unsigned index);

/// Whether it is a function of the C library that must have a string there. Only some C libraries declare that.
bool needsText(const clang::FunctionDecl& function, unsigned index);

}  // namespace sunda::read
