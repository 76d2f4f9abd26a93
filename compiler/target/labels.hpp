#pragma once

#include <stdexcept>
#include <string>

#include "support/error.hpp"

namespace sunda::target {

/// What a message about one target starts with: `windows-x86_64: `, or nothing if there is no other.
inline std::string labelOf(const std::string& name, std::size_t targetCount) {
  return targetCount > 1 ? name + ": " : "";
}

/// Runs one target's part of a build, and puts its label before the message of a failure.
auto withLabel(const std::string& label, const auto& step) {
  try {
    return step();
  } catch (const std::runtime_error& failure) {
    if (label.empty()) throw;
    throw InputError(label + failure.what());
  }
}

}  // namespace sunda::target
