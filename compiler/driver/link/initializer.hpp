#pragma once

#include <cstdint>
#include <string>
#include <tuple>

namespace sunda::driver {

/// A function that the headers want run when the library loads. Every object of thunks has its own copy.
struct Initializer {
  std::string symbol;
  std::string variable;  ///< The symbol that it initialises, if any.
  std::uint64_t priority = 0;

  static auto fields(auto& self) { return std::tie(self.symbol, self.variable, self.priority); }
};

}  // namespace sunda::driver
