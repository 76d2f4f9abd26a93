#pragma once

#include <string>
#include <string_view>

/// C++ names as Java names. Any that Java cannot take, or that is taken, gets a leading underscore.
namespace sunda::java {

std::string fieldName(std::string_view name);
std::string methodName(std::string_view name);
std::string parameterName(std::string_view name);
std::string className(std::string_view name);

/// `add` for `+`. Empty for an operator that has no Java name.
std::string_view operatorName(std::string_view symbol);

}  // namespace sunda::java
