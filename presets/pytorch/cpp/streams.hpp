// The standard streams, for the functions that print to one or read from one.
#pragma once

#include <iostream>

namespace torch_java {

struct StandardStreams {
  static std::istream& input() { return std::cin; }
  static std::ostream& output() { return std::cout; }
  static std::ostream& errors() { return std::cerr; }
  static std::ostream& log() { return std::clog; }
};

}  // namespace torch_java
