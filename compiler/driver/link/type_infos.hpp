#pragma once

#include <functional>
#include <string>
#include <string_view>
#include <vector>

#include "api/type_info.hpp"

namespace sunda::driver {

/// A library built without RTTI, or with it hidden, exports none. libstdc++ compares types by name, so one with the
/// same name and bases can stand in. This returns C++ that defines one for each of `undefined` that is missing, and
/// adds to that list what the C++ refers to.
std::string printTypeInfoStandIns(std::vector<std::string>& undefined, const api::TypeInfos& known,
                                  const std::function<bool(std::string_view)>& isDefined);

}  // namespace sunda::driver
