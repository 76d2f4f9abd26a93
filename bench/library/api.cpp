#include "api.hpp"

#include <numeric>

namespace api {

int addCompiled(int a, int b) { return a + b; }

double Point::dotCompiled(const Point& other) const { return dot(other); }

int measure(const std::string& text) { return static_cast<int>(text.size()); }

double ends(const double* values, int count) { return values[0] + values[count - 1]; }

double endsCritical(const double* values, int count) { return values[0] + values[count - 1]; }

double endsCriticalInBoth(const double* values, int count) { return values[0] + values[count - 1]; }

std::vector<double> ramp(int count) {
  std::vector<double> values(count);
  std::iota(values.begin(), values.end(), 0.0);
  return values;
}

int repeat(Step step, int times) {
  int value = 0;
  for (int i = 0; i < times; ++i) value = step(value);
  return value;
}

int walk(Walker& walker, int times) {
  int value = 0;
  for (int i = 0; i < times; ++i) value = walker.step(value);
  return value;
}

}  // namespace api
