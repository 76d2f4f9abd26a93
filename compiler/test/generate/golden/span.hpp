#include <span>

double sum(std::span<const double> values);
