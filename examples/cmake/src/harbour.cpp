#include "harbour/harbour.hpp"

#include "tariff.hpp"

void Harbour::unload(int sacks) { dues_ += tariff(sacks); }
