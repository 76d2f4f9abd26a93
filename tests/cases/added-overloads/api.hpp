#pragma once

#include <algorithm>
#include <cstdint>
#include <optional>

struct Sail {};
struct Oar {};

// With one argument, the second would make `rig(null)` ambiguous.
inline int rig(const Sail& = {}) { return 1; }
inline int rig(const Oar& = {}, int = 0) { return 2; }

// With one argument, the second would take `load(3)` from the first.
inline int load(long) { return 1; }
inline int load(int = 0, int = 0) { return 2; }

// Here it takes nothing.
inline int moor(long) { return 1; }
inline int moor(double = 0, int = 0) { return 2; }

struct Knots {
  Knots(std::int64_t whole) : tenths(10 * whole) {}
  Knots(double exact) : tenths(static_cast<std::int64_t>(10 * exact)) {}
  std::int64_t tenths;
};
struct Ship {
  explicit Ship(const Knots& speed) : speed(speed.tenths) {}
  std::int64_t limit(std::optional<Knots> most) const { return most ? std::min(speed, most->tenths) : speed; }
  Ship slowed(Knots by) const { return Ship((speed - by.tenths) / 10); }
  std::int64_t speed;
};
struct Junk : Ship {
  using Ship::Ship;
  Junk slowed(Knots) const { return *this; }
};

// Here a number has a meaning already.
inline int hail(const Knots&) { return 1; }
inline int hail(float) { return 2; }

enum class Flag { Blue = 4 };
inline int hoist(const char* text, Flag flag) { return text[0] - 'a' + static_cast<int>(flag); }
