#pragma once

#include <cstdint>
#include <string>
#include <unordered_map>
#include <variant>
#include <vector>

#include "api/products.hpp"
#include "binding/native/slot.hpp"

/// The native table, in two halves: where each slot is, which the headers decide, and what is in it
/// on one platform.
namespace sunda::binding {

/// Where each slot is. It is fixed before anything is compiled, so that neither the optimiser nor
/// the link can move one.
struct SlotLayout {
  std::vector<Slot> slots;  ///< By rising index.
  std::unordered_map<Slot, std::size_t> indices;
  std::unordered_map<const api::Record*, std::size_t> descriptors;
  std::size_t size = 0;  ///< In words.
  /// Every thunk of those slots, once.
  std::vector<cpp::Thunk> thunks;
};

/// What the judge said of each thunk, by its id.
using Verdicts = std::unordered_map<std::uint64_t, api::Verdict>;

/// One platform's table.
struct Table {
  using Word = std::variant<std::int64_t, std::string, cpp::Thunk>;

  struct Row {
    std::size_t index = 0;
    std::vector<Word> words;
    /// Java calls its thunk without leaving Java's state, which holds up the garbage collector.
    bool isCritical = false;
  };

  /// Of the slots that the Java uses, by rising index. Every other word is zero.
  std::vector<Row> rows;
  std::size_t size = 0;
  /// Of which thunks and measures are at which index, and of none of their values.
  std::uint64_t hash = 0;
};

}  // namespace sunda::binding
