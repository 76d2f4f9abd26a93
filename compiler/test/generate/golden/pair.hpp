#include <utility>

std::pair<int, const char*> entry();
