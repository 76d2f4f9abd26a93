#pragma once

#include <cstdint>
#include <string>

#include "binding/table.hpp"

namespace sunda::emit {

/// The C++ that defines a library's table.
std::string printTable(const binding::Table& table, std::uint64_t fingerprint);

}  // namespace sunda::emit
