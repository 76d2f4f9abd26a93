#pragma once

#include <cstdint>
#include <string>
#include <tuple>

namespace sunda::driver {

/// A function that the headers want run when the library loads. Every object of thunks has its own copy.
struct Initializer {
  std::string symbol;
  std::string variable;  ///< The symbol that it initialises, if any.
  std::string name;      ///< Of that variable or else of the function, as a rule matches it.
  std::uint64_t priority = 0;
  bool isOfInstance = false;  ///< The variable is a template's, so it exists only for the code that uses it.

  static auto fields(auto& self) {
    return std::tie(self.symbol, self.variable, self.name, self.priority, self.isOfInstance);
  }
};

}  // namespace sunda::driver
