#pragma once

#include <string_view>

namespace sunda::binding {

/// The package of a runtime or JDK class that generated code may name, or nothing if there is no such class.
std::string_view packageOfRuntimeClass(std::string_view simpleName);

}  // namespace sunda::binding
