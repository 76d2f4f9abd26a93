#pragma once

#include <cstddef>
#include <vector>

inline int living = 0;

struct Samples {
  explicit Samples(std::size_t count) : values(count) { ++living; }
  Samples(const Samples&) = delete;
  ~Samples() { --living; }
  float* data() { return values.data(); }
  float at(std::size_t index) const { return values.at(index); }

 private:
  std::vector<float> values;
};
