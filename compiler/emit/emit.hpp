#pragma once

#include "api/products.hpp"
#include "binding/binding.hpp"
#include "binding/table.hpp"
#include "target/target.hpp"

namespace sunda::emit {

/// Prints a settled binding.
api::Products print(const binding::Binding& binding, const binding::SlotLayout& layout,
                    const binding::Table& table, const target::Target& target);

}  // namespace sunda::emit
