#pragma once

#include <cstdint>
#include <memory>
#include <string>
#include <variant>
#include <vector>

#include "binding/native/thunk.hpp"

namespace sunda::binding {

/// A thunk that the slot can do without: the cell is zero if it was not built.
struct OptionalThunk {
  cpp::Thunk thunk;

  bool operator==(const OptionalThunk&) const = default;
};

/// The index of the slot that describes a class to the runtime.
struct DescriptorOf {
  const api::Record* record;

  bool operator==(const DescriptorOf&) const = default;
};

/// One word of the native table. Numbers and texts may differ from one platform to the next.
using Cell = std::variant<std::int64_t, std::string, cpp::Thunk, OptionalThunk, DescriptorOf>;

/// Consecutive words of the native table, which Java knows by the index of the first. It is an
/// immutable value, so Java code that uses a slot carries the thunks that it needs.
class Slot {
 public:
  /// `meaning` says what its numbers are, as in `size of ::Pen`. Without it, two slots whose
  /// numbers happen to be equal on this platform would share an index.
  Slot(std::string meaning, std::vector<Cell> cells);
  Slot(const cpp::Thunk& thunk) : Slot("", {thunk}) {}

  [[nodiscard]] const std::string& meaning() const { return data_->meaning; }
  [[nodiscard]] const std::vector<Cell>& cells() const { return data_->cells; }
  /// Of its meaning and thunks, and of none of its numbers.
  [[nodiscard]] std::uint64_t hash() const { return data_->hash; }
  bool operator==(const Slot& other) const {
    return data_ == other.data_ || *data_ == *other.data_;
  }

 private:
  struct Data {
    std::uint64_t hash;
    std::string meaning;
    std::vector<Cell> cells;

    bool operator==(const Data&) const = default;
  };

  std::shared_ptr<const Data> data_;
};

/// The cells of one of the protocol's rows.
template <template <class> class Row>
std::vector<Cell> cellsOf(const Row<Cell>& row) {
  const auto cells = row.cells();
  return {cells.begin(), cells.end()};
}

/// A size, a length or an offset.
Slot measure(std::string meaning, std::uint64_t value);
Slot sizeOf(const api::Type& type);

/// The thunk in a cell, whether it is optional or not, or null.
const cpp::Thunk* thunkIn(const Cell& cell);

}  // namespace sunda::binding

template <>
struct std::hash<sunda::binding::Slot> {
  std::size_t operator()(const sunda::binding::Slot& slot) const { return slot.hash(); }
};
