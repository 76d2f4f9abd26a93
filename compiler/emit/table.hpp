#pragma once

#include <string>
#include <unordered_map>
#include <vector>

#include "binding/binding.hpp"

namespace sunda::emit {

/// The native library's table. It holds the slots that Java asks for, in the order that it asks.
class Table {
 public:
  explicit Table(const binding::Binding& binding) : binding_(binding) {}

  std::size_t indexOf(binding::SlotId slot);
  /// The Library method that calls the slot's thunk.
  [[nodiscard]] std::string callerOf(binding::SlotId slot) const;

  struct Source {
    std::string text;
    std::uint64_t fingerprint = 0;
  };
  /// Call it once the Java is printed.
  Source print();

 private:
  /// One letter for each cell: `c` for a thunk that takes a critical call, and else `o`. The optimiser decides this,
  /// so it is no part of the fingerprint or of the Java.
  [[nodiscard]] std::string tiers() const;

  const binding::Binding& binding_;
  std::vector<binding::SlotId> slots_;
  std::unordered_map<binding::SlotId, std::size_t> indices_;
  std::size_t size_ = 0;
};

}  // namespace sunda::emit
