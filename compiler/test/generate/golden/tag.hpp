#include <cstddef>
#include <variant>

std::monostate nothing(std::nullptr_t none);
