#include <system_error>

std::error_code moor(int berth);
