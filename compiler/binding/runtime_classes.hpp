#pragma once

#include <array>
#include <string_view>

namespace sunda::binding {

/// The classes that are nested in Pointer, which every generated class inherits.
inline constexpr std::array kClassesInPointer{"CustomDeallocator", "Deallocator",
                                              "NativeDeallocator", "ReferenceCounter"};

/// The package of a runtime or JDK class that generated code may name, or nothing if there is no
/// such class.
std::string_view packageOfRuntimeClass(std::string_view simpleName);

/// Whether such a class is Pointer, or one of the pointers of JavaCPP's API that extend it.
bool extendsPointer(std::string_view simpleName);

}  // namespace sunda::binding
