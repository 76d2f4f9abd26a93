#pragma once

#include <optional>
#include <string>
#include <vector>

namespace sunda {

/// A program's path and its arguments. No shell ever sees them.
using Command = std::vector<std::string>;

struct ProcessResult {
  int status = 0;  ///< Negative if it crashed.
  std::string output;
  std::string errors;
};

/// Runs a program to its end, with `NAME=value` settings added to the environment.
/// Throws if it cannot start or is stopped from outside, since that says nothing about its input.
ProcessResult runProcess(const Command& command, const std::vector<std::string>& settings = {});

std::optional<std::string> findProgram(const std::string& name);

/// Empty if it is not set.
std::string environmentVariable(const char* name);

/// Splits flags at white space, honouring quotes and backslashes.
Command splitFlags(const std::string& text);

inline Command operator+(Command first, const Command& second) {
  first.insert(first.end(), second.begin(), second.end());
  return first;
}

}  // namespace sunda
