#pragma once

#include <filesystem>
#include <functional>
#include <string>
#include <vector>

#include "api/natives.hpp"
#include "driver/context.hpp"
#include "driver/jar.hpp"

/// The driver's steps for JavaCPP's compiled classes, and for `native` methods in them or in sources.
namespace sunda::driver {

/// Completes the settings of a build whose classes are its whole Java side.
void settleForNatives(config::Config& config, const std::vector<std::string>& nativeClasses,
                      const Installation& installation);

/// Reads the headers, and fills `natives` with the methods of the carried classes and the hand-written members.
/// Those may name generated classes, which takes a first reading to know.
api::Api readWithNatives(const Context& context, api::natives::Natives& natives,
                         const std::function<api::Api(api::natives::Natives*)>& read);

/// Stands for all that javac's class path has of the user's.
std::string identifyCarried(const config::Config& config);
/// What javac compiles against, after the classes of the binding itself.
std::vector<std::filesystem::path> classPathOfCarried(const Context& context);
/// Adds the carried classes to the compiled ones, and gives the `native` methods of both their bodies.
FileTree withCarried(const Context& context, FileTree compiled);

}  // namespace sunda::driver
