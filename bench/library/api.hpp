// What every peer binds. The bodies do next to nothing, so that the binding is what is measured.
// Those that are only declared here are in a shared library, where no binding can see into them.
#pragma once

#include <string>
#include <vector>

namespace api {

inline int add(int a, int b) { return a + b; }
int addCompiled(int a, int b);

class Point {
 public:
  Point(double across, double up) : x(across), y_(up) {}

  double y() const { return y_; }
  double dot(const Point& other) const { return x * other.x + y_ * other.y_; }
  double dotCompiled(const Point& other) const;
  Point plus(const Point& other) const { return {x + other.x, y_ + other.y_}; }

  double x;

 private:
  double y_;
};

/// Unlike a `Point`, it has a destructor to run.
struct Label {
  std::string text = "nutmeg";
};

int measure(const std::string& text);

/// Each adds the first value to the last. Sunda is told that the second is critical, and JavaCPP too of the third.
double ends(const double* values, int count);
double endsCritical(const double* values, int count);
double endsCriticalInBoth(const double* values, int count);

/// The numbers from 0 to `count - 1`.
std::vector<double> ramp(int count);

typedef int (*Step)(int value);
int repeat(Step step, int times);

class Walker {
 public:
  virtual ~Walker() {}
  virtual int step(int value) { return value; }
};
int walk(Walker& walker, int times);

}  // namespace api
