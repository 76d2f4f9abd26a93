// How Java finds everything in a binding's library.
#pragma once

#include "abi.hpp"
#include "services.hpp"

namespace sunda {

union Cell {
  // The table's numbers end with L, which on Windows makes only the large ones words.
  constexpr Cell(long value) : number(value) {}
  constexpr Cell(long long value) : number(value) {}
  constexpr Cell(const char* value) : text(value) {}
  constexpr Cell(void (*value)()) : thunk(value) {}

  word number;
  const char* text;
  void (*thunk)();
};

static_assert(sizeof(Cell) == sizeof(word));

}  // namespace sunda

#define SUNDA_TABLE(fingerprint, cells, size, tiers)                                                   \
  SUNDA_EXPORT const sunda::Table sunda_table {                                                        \
    fingerprint, cells, size, tiers, &sunda::runtimeFunctions, &sunda::freeBlock, &sunda::dynamicCast, \
        &sunda::walkStack                                                                              \
  }
