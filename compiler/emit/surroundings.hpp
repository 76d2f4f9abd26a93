#pragma once

#include <map>
#include <set>
#include <string>
#include <vector>

#include "api/products.hpp"

namespace sunda::emit {

/// A generated Java file, with what decides whether it and others must be compiled again.
struct JavaFile {
  api::SourceFile source;
  std::string frame;  ///< A digest of its text without the bodies and `methods`.
  std::map<std::string, std::string> methods;  ///< A digest of the declarations of each name.
  std::set<std::string> calls;                 ///< The names of the methods that it calls.
  std::set<std::string> named;       ///< The paths of the binding's files whose classes it names.
  std::set<std::string> supertypes;  ///< Those of them that its classes extend or implement.
  bool hasHandWrittenCode = false;
};

/// All the files, each with its `surroundings`.
std::vector<api::SourceFile> withSurroundings(std::vector<JavaFile> generated,
                                              const std::vector<api::SourceFile>& handWritten);

}  // namespace sunda::emit
