#pragma once

#include "emit/java_writer.hpp"

namespace sunda::emit {

/// Prints the nested class through which C++ calls the methods of a class or an interface.
void printUpcalls(const binding::Class& type, JavaWriter& out);

}  // namespace sunda::emit
