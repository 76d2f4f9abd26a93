#pragma once

#include <span>

#include "api/products.hpp"
#include "binding/binding.hpp"
#include "binding/table.hpp"
#include "target/target.hpp"

namespace sunda::emit {

struct TargetTable {
  const target::Target& target;
  binding::Table table;
};

/// Prints a settled binding.
api::Products print(const binding::Binding& binding, const binding::SlotLayout& layout,
                    std::span<const TargetTable> tables);

}  // namespace sunda::emit
