#include <functional>

struct Sack;

std::reference_wrapper<Sack> heavier(std::reference_wrapper<const int> limit);
