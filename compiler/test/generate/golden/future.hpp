#include <future>

std::future<int> order();
