#pragma once

#include <fmt/format.h>
#include <llvm/Demangle/Demangle.h>

#include <string>

namespace sunda::driver {

/// C++ that defines a missing function as one that throws, naming its `user`. No two in a file may have one number.
inline std::string printStandIn(std::size_t number, const std::string& symbol, const std::string& user) {
  return fmt::format(
      "extern \"C\" [[noreturn]] void sunda_fail_symbol(const char*, const char*);\n"
      "[[gnu::visibility(\"default\")]] void sundaMissing{0}() __asm__({1:?});\n"
      "void sundaMissing{0}() {{ sunda_fail_symbol({2:?}, {3:?}); }}\n",
      number, symbol, llvm::demangle(symbol), user);
}

}  // namespace sunda::driver
