#include <tuple>

std::tuple<int, float> reading();
