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

/// Library.java reads this by position. Add to its end, and never change what is there.
struct Table {
  unsigned long fingerprint;
  const Cell* cells;
  word size;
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

#define SUNDA_TABLE(fingerprint, cells, size) \
  extern "C" __attribute__((visibility("default"))) const sunda::Table sunda_table { fingerprint, cells, size }
