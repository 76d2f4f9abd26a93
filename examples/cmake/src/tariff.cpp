#include "tariff.hpp"

int tariff(int sacks) { return 3 * sacks; }
