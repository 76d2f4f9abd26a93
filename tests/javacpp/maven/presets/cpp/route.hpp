#pragma once
#include "geom.hpp"

namespace route {

struct Leg {
  geom::Point end;
};

inline int thereAndBack(const geom::Point& from, const geom::Point& to) { return 2 * geom::distance(from, to); }

}  // namespace route
