#pragma once

#include "../other/sack.hpp"

inline Sack full() { return {}; }
