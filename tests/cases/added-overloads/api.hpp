#pragma once

#include <string>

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
