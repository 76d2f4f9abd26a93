#pragma once

#include <filesystem>
#include <stdexcept>
#include <string>
#include <variant>

#include "cli/init.hpp"
#include "config/config.hpp"

namespace sunda::cli {

/// Bad usage: exit status 2.
class UsageError : public std::runtime_error {
 public:
  using std::runtime_error::runtime_error;
};

/// `--help` or `--version`.
struct Print {
  std::string text;
};

struct Explain {
  std::string name;
  std::filesystem::path output;
};

struct FetchSysroot {
  std::string target;
};

/// A Config asks for a build.
using Invocation = std::variant<Print, config::Config, Explain, Init, FetchSysroot>;

/// Reads `sunda.toml` too, where the command line relies on it. Throws UsageError or InputError.
Invocation parseArguments(int argc, const char* const* argv);

}  // namespace sunda::cli
