#pragma once

#include <functional>

#include "read/functions.hpp"
#include "read/proposals/arguments.hpp"

namespace sunda::read {

/// A function template for which neither a rule nor a declaration gives arguments.
struct OpenTemplate {
  const clang::FunctionTemplateDecl* pattern = nullptr;
  Callable callable;
  api::Declaration declaration;
  const Reached* owner = nullptr;  ///< The class that it was read with, if any.
  std::vector<api::Function>* into = nullptr;
};

/// Whether this is the first time that the instance is read.
using IsNew = std::function<bool(const Callable&)>;

/// Reads the instances that the headers suggest, within a budget, and reports the templates that get none.
void proposeFunctions(Catalog& catalog, const std::vector<OpenTemplate>& templates, const IsNew& isNew);

/// Reports one for which nothing is tried. `cause` goes on from "it is a function template".
void reportUntried(Catalog& catalog, const OpenTemplate& open, const std::string& cause);

/// Whether it is in a namespace such as `detail`, where libraries keep what their users should not call.
bool isInternal(const api::Declaration& declaration);

}  // namespace sunda::read
