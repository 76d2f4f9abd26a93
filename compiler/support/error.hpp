#pragma once

#include <stdexcept>

namespace sunda {

/// Bad input: exit status 1. The message is `file:line: cause`, where there is a place, and ends with the fix.
class InputError : public std::runtime_error {
 public:
  using std::runtime_error::runtime_error;
};

}  // namespace sunda
