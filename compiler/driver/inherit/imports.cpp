#include "driver/inherit/imports.hpp"

#include <llvm/ADT/STLExtras.h>

namespace sunda::driver {

std::vector<std::string> symbolsOf(const config::Ancestor& ancestor) {
  const config::manifest::Native& native = ancestor.target.native;
  std::vector<std::string> symbols;
  for (const auto* list : {&native.functions, &native.constants, &native.variables, &native.threadLocals})
    llvm::append_range(symbols, *list);
  return symbols;
}

std::vector<std::string> inheritedSymbols(const config::Config& config) {
  std::vector<std::string> symbols;
  for (const auto& ancestor : config.ancestors) llvm::append_range(symbols, symbolsOf(*ancestor));
  return symbols;
}

}  // namespace sunda::driver
