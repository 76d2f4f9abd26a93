#pragma once

#include "../fare/fare.hpp"
#include "../route/route.hpp"

namespace trip {

struct Drawbridge : route::Bridge {
  Drawbridge() : Bridge(4) {}
  double toll() const override { return 2 * Bridge::toll(); }
};

inline double total(const route::Bridge& bridge, const fare::Ferry& ferry) {
  ++geom::made;
  return bridge.toll() + ferry.toll();
}
inline void rememberDrawbridge() { geom::remember(std::make_shared<Drawbridge>()); }

}  // namespace trip
