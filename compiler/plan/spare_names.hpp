#pragma once

#include <string>
#include <vector>

#include "binding/binding.hpp"

/// Names for the overloads that Java cannot tell from others.
namespace sunda::plan {

/// `unsigned_int`, `Coin_ptr`: as the header wrote each type, which is the same on any platform.
std::vector<std::string> parameterWordsOf(const api::Function& function);

/// The words of the parameters in which the two differ, each after an underscore. It may be empty.
std::string spareSuffix(const binding::Subject& loser, const binding::Subject& winner);

}  // namespace sunda::plan
