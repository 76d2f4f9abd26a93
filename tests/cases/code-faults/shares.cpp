#include <cstring>

#include "api.hpp"

int api::compiledShare(int whole, int parts) noexcept { return whole / parts; }
int api::compiledLength(const char* text) { return int(std::strlen(text)); }
