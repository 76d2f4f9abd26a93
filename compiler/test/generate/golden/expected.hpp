#include <expected>

std::expected<double, int> sound(int fathoms);
