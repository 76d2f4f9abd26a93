#pragma once

#include <cmath>
#include <geom.hpp>

struct geom::Road {
  int lanes = 2;
};

namespace route {

using geom::Place;

inline double distance(const Place& a, const Place& b, geom::Unit unit) {
  return std::hypot(a.x - b.x, a.y - b.y) * (unit == geom::Unit::Km ? 1 : 0.625);
}
inline Place middle(const Place& a, const Place& b) { return geom::place((a.x + b.x) / 2, (a.y + b.y) / 2); }
inline double tolls(const std::vector<Place>& stops) {
  double sum = 0;
  for (const Place& stop : stops) sum += stop.toll();
  return sum;
}
inline double tollAt(const Place& stop) { return stop.toll(); }
inline int heightOf(const Place& stop) { return stop.height(); }
inline geom::Side opposite(geom::Side side) { return side == geom::kLeft ? geom::kRight : geom::kLeft; }
inline int lengthOf(geom::Text text) { return static_cast<int>(text.size()); }

// Subclasses.

struct Closed : geom::Lost {
  Closed() : Lost(12) {}
};

struct Bridge : Place {
  explicit Bridge(double fee) : Place(0, 0), fee(fee) {}
  double toll() const override { return fee < 0 ? throw Closed() : fee; }
  double fee;
};

// Its table of virtual methods comes before the base.
struct Sign : geom::Label {
  virtual ~Sign() = default;
};

struct Turnstile : geom::Gate {
  int pass() override { return Gate::pass() + 10; }
};

inline void rememberBridge(double fee) { geom::remember(std::make_shared<Bridge>(fee)); }
inline std::shared_ptr<Place> same(std::shared_ptr<Place> place) { return place; }

// Variables.

inline int takeTicket() { return geom::nextTicket(); }
inline int takeRouteSecret() { return geom::detail::nextSecret(); }
inline void note(const std::string& text) { geom::log += text; }
inline void descend() {
  ++geom::depth;
  geom::threadName() += "!";
}
inline bool hasOneTypeInfo() { return geom::isPlaceType(&typeid(Place)); }

namespace detail {
// geom's rule does not skip what this binding's own headers declare.
inline int own() { return 3; }
}  // namespace detail

// Exceptions and errors.

inline void getLost() { throw geom::Lost(5); }

// By an address, so that the code is that of the other binding.
inline int whileUnwinding(geom::Question ask) {
  struct Probe {
    geom::Question ask;
    int& seen;
    ~Probe() { seen = ask(); }
  };
  int seen = -1;
  try {
    const Probe probe{ask, seen};
    throw 0;
  } catch (int) {
    return seen;
  }
}
inline std::error_code denied() { return std::make_error_code(std::errc::permission_denied); }

inline double priceAt(const Place& stop, const geom::Pricer& pricer) { return pricer(stop); }
inline int rounded(double value, geom::Rounder rounder) { return rounder(value); }
inline geom::Atlas* newAtlas() { return new geom::Atlas{3}; }

struct Milestone {
  operator geom::Spot() const { return 42.0; }
};
inline double westOf(const geom::Spot& spot) { return -spot.x; }

struct Stop {
  Stop(const Place& place) : y(place.y) {}
  double y;
};
inline double northOf(const Stop& stop) { return stop.y; }

}  // namespace route
