#include <variant>

std::variant<int, unsigned> count();
