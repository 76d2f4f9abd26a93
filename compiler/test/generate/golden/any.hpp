#include <any>

struct Tag {};

std::any setting();
