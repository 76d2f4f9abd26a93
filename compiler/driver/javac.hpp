#pragma once

#include <filesystem>
#include <stdexcept>
#include <string>
#include <vector>

#include "driver/context.hpp"
#include "driver/jar.hpp"

namespace sunda::driver {

/// Holds javac's messages.
struct JavacError : std::runtime_error {
  using runtime_error::runtime_error;
};

/// A digest of the compiler, its flags and the runtime jar.
std::string identifyJavac(const Installation& installation);

/// Compiles sources against the runtime and `classes`, and returns their own class files. Throws JavacError.
FileTree runJavac(const Context& context, const FileTree& sources, const FileTree& classes, int release);

std::vector<std::filesystem::path> handWrittenFiles(const config::Config& config);

/// Throws InputError, with the line of the hand-written file that is at fault if there is one.
[[noreturn]] void reportFailure(const Context& context, const JavacError& error);

}  // namespace sunda::driver
