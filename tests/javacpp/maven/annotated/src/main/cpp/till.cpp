#include "till.hpp"

void Till::ring(int pence) { pence_ += pence; }
