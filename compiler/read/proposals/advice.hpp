#pragma once

#include <string>

#include "read/proposals/arguments.hpp"

/// What the report says of a template that is left out.
namespace sunda::read {

/// `template <class T> T twice(T value)`
std::string signatureOf(const clang::TemplateDecl& pattern);

/// The rule that binds the template called `name` for these arguments.
std::string ruleFor(Catalog& catalog, const std::string& name, const Arguments& arguments);
/// The same with the template's parameters, for when no arguments are known to work.
std::string ruleFor(const std::string& name, const clang::TemplateDecl& pattern);

}  // namespace sunda::read
