#pragma once

namespace geom {

struct Point {
  int x;
  int y;
};

int distance(const Point& from, const Point& to);

}  // namespace geom
