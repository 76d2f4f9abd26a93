#include <vector>

using Sacks = std::vector<short>;

Sacks doubled(const Sacks& sacks);
