#include "cli/init.hpp"

#include <fmt/format.h>
#include <fmt/ranges.h>

#include <cerrno>
#include <cstdio>
#include <system_error>

#include "cli/preset_settings.hpp"
#include "cli/toml_text.hpp"
#include "config/javacpp.hpp"
#include "config/values.hpp"
#include "driver/javacpp/input.hpp"
#include "support/error.hpp"
#include "target/target.hpp"

namespace sunda::cli {
namespace {

constexpr std::string_view settings =
    R"(# Settings for `sunda build`. Paths start from this file's folder, and ${{VAR}} is an environment variable.
format = 1

# The Java package of the bindings.
package = {package}

# What to bind: paths, or names on the include path. What these include from their own folders is bound too.
headers = [{headers}]

# The class of free functions and constants.
# global = {global}

# How to compile the headers. A compilation database gives include folders, macros and the standard.
# include-dirs = ["include"]
# defines = ["NDEBUG"]
# std = "c++20"
# compile-commands = "build/compile_commands.json"

# Where the code is, unless it is all in the headers.
# library-dirs = ["build"]
# libraries = ["example"]
# pkg-config = ["example"]
# sources = ["src/example.cpp"]

# Where the jars and the report go.
# output = "build/sunda"

# Pack the native dependencies and their licences into the jar, so that it needs only a JDK.
# bundle = true

# Rules match qualified C++ names, in which * is any run of characters. Most libraries need none.
# `sunda explain NAME` says why a declaration was left out, and which rule would bind it.

# Leave something out.
# [[rule]]
# match = "example::detail::*"
# skip = true

# Bind a function template for some arguments.
# [[rule]]
# match = "example::clamp"
# instantiate = ["int", "double"]

# Have Java free what a raw pointer result points at.
# [[rule]]
# match = "example::create*"
# returns = "owned"
)";

/// Opens the file exclusively, so that nothing is replaced even in a race or through a link.
void createFile(const std::string& name, const std::string& text) {
  std::FILE* file = std::fopen(name.c_str(), "wx");
  if (file == nullptr && errno == EEXIST) {
    throw InputError(fmt::format("{} already exists. Edit it, or move it away to start again.", name));
  }
  const bool isWritten = file != nullptr && std::fputs(text.c_str(), file) >= 0;
  if (file != nullptr && std::fclose(file) == 0 && isWritten) return;
  const std::string cause = std::generic_category().message(errno);
  if (file != nullptr) std::remove(name.c_str());
  throw InputError(fmt::format("{}: cannot be written: {}. Run sunda init in another folder.", name, cause));
}

}  // namespace

std::vector<std::string> writeSettings(const Init& request) {
  if (request.javacpp) {
    const config::Config config =
        driver::withJavacppInput(*request.javacpp, target::host().name, driver::findInstallation());
    createFile(std::string(config::defaultFile), printPresetSettings(config));
    return config.javacpp->warnings;
  }
  std::vector<std::string> headers;
  for (const std::string& header : request.headers) headers.push_back(tomlString(header));
  createFile(std::string(config::defaultFile),
             fmt::format(settings, fmt::arg("package", tomlString(request.package)),
                         fmt::arg("headers", fmt::join(headers, ", ")),
                         fmt::arg("global", tomlString(config::defaultGlobalClass(request.package)))));
  return {};
}

}  // namespace sunda::cli
