#pragma once

#include <string>

inline int charts = 0;

/// It has a destructor, so nothing shows that it does not own what it points at.
struct Mark {
  std::string name;
  const int* depth;
};

struct Chart {
  Chart() { ++charts; }
  ~Chart() { --charts; }
  Mark mark() const { return {"reef", &depth}; }
  int depth = 4;
};
