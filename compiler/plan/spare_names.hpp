#pragma once

#include <string>
#include <vector>

#include "binding/binding.hpp"

/// Names for the overloads that Java cannot tell from others.
namespace sunda::plan {

/// `unsigned_int`, `Coin_ptr`: as the header wrote each type, which is the same on any platform.
std::vector<std::string> parameterWordsOf(const api::Function& function);

/// `operator`, `method`, or a free function's namespace.
std::string originWordOf(const api::Function& function);

/// The words of the parameters in which the two differ, each after an underscore, or else the
/// loser's origin. It may be empty.
std::string spareSuffix(const binding::Subject& loser, const binding::Subject& winner);

/// The methods' indices, in the order that they get their signatures: by rank, and then as
/// declared. With `prefersSigned`, those that differ only in sign go from the fewest unsigned
/// parameters up.
std::vector<std::size_t> inOrderOfClaim(const std::vector<binding::Method>& methods,
                                        bool prefersSigned);

}  // namespace sunda::plan
