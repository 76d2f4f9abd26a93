#pragma once

#include <filesystem>
#include <string>
#include <vector>

#include "binding/binding.hpp"
#include "config/config.hpp"

/// The user's own Java, which goes into the binding as it is.
namespace sunda::plan {

/// A file of `java-sources`.
struct JavaSource {
  java::ClassName name;
  api::SourceFile file;
};

std::vector<JavaSource> readJavaSources(const config::Config& config);

/// `demo.Outer$Inner`
java::ClassName classNamed(const std::string& binaryName);

/// Gives a class the imports and members of the one class in a `java-members` file.
void addJavaMembers(binding::Class& owner, const std::filesystem::path& file);

}  // namespace sunda::plan
