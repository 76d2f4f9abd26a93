#include <vector>

std::vector<std::vector<int>> grid();
