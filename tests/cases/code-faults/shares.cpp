#include <cstring>

#include "api.hpp"

int api::compiledShare(int whole, int parts) noexcept { return whole / parts; }
int api::compiledLength(const char* text) { return int(std::strlen(text)); }
int api::compiledLengthIf(const char* text, double chance) { return chance > 0.5 ? int(std::strlen(text)) : 0; }
