#pragma once

inline const char* nibHeader() { return __FILE__; }
