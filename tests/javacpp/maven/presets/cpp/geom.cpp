#include "geom.hpp"

#include <cstdlib>

int geom::distance(const Point& from, const Point& to) {
  return BASE * (std::abs(to.x - from.x) + std::abs(to.y - from.y));
}
