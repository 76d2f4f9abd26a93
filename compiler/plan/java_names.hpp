#pragma once

#include <string>
#include <string_view>

#include "binding/binding.hpp"

/// C++ names as Java names. Any that Java cannot take, or that is taken, gets a leading underscore.
namespace sunda::plan {

std::string fieldName(std::string_view name);
std::string methodName(std::string_view name);
std::string parameterName(std::string_view name);
std::string className(std::string_view name);

/// `add` for `+`. Empty for an operator that has no Java name.
std::string_view operatorName(std::string_view symbol);

/// The name and erased parameter types, which no two methods of a class may share: `put(long,BytePointer)`.
std::string signatureOf(const binding::Method& method);
/// As the report lists it: `static int demo.Pen.ink(long)`.
std::string describe(const binding::Method& method, const binding::Class& type);
bool isObjectMethod(std::string_view signature);
bool isPointerMethod(std::string_view signature);

}  // namespace sunda::plan
