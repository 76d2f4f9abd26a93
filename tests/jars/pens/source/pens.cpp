#include "../pens.hpp"

int count() {
  static int calls = 0;
  return ++calls;
}

const char* sourceFile() { return __FILE__; }
