// How Java finds everything in a binding's library.
#pragma once

#include "services.hpp"

namespace sunda {

union Cell {
  constexpr Cell(word value) : number(value) {}
  constexpr Cell(const char* value) : text(value) {}
  constexpr Cell(void (*value)()) : thunk(value) {}

  word number;
  const char* text;
  void (*thunk)();
};

/// Services.java reads this by position.
struct Table {
  unsigned long fingerprint;
  const Cell* cells;
  word size;
  const char* tiers;  ///< For each cell, `c` if its thunk takes a critical call, and else `o`.
  word (*takeFailure)() = &sunda::takeFailure;
  word (*dropFailure)(word) = &sunda::dropFailure;
  word (*free)(word) = &freeBlock;
  word (*newTemporary)(word, word) = &sunda::newTemporary;
  word (*dropTemporaries)(word) = &sunda::dropTemporaries;
  word (*dynamicCast)(word, word, word) = &sunda::dynamicCast;
  word (*connect)(word) = &sunda::connect;
  word (*isStackLow)() = &sunda::isStackLow;
};

}  // namespace sunda

#define SUNDA_TABLE(fingerprint, cells, size, tiers) \
  extern "C" __attribute__((visibility("default"))) const sunda::Table sunda_table { fingerprint, cells, size, tiers }
