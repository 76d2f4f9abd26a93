// One function returns a Vec, whose base reaches a family without end. The binding stays small.
#pragma once
#include "algebra.hpp"
inline Vec origin() { return {}; }
