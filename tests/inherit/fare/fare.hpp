#pragma once

#include <geom.hpp>

namespace fare {

struct Ferry : geom::Place {
  Ferry() : Place(0, 0) {}
  double toll() const override { return 20; }
};

inline int takeFareSecret() { return geom::detail::nextSecret(); }
inline geom::Place port() { return geom::place(1, 1); }

}  // namespace fare
