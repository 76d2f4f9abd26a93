#pragma once

#include <string>
#include <string_view>

#include "binding/java/expression.hpp"

namespace sunda::emit {

/// A literal whose value is this text, whatever it holds. Bytes that are not UTF-8 are read as
/// Latin-1.
std::string stringLiteral(std::string_view text);
std::string integerLiteral(const java::node::Integer& integer);
/// For a finite value.
std::string floatingLiteral(const java::node::Floating& floating);

}  // namespace sunda::emit
