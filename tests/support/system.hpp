// What the tests' C++ needs of the operating system. Both files declare the same functions.
#pragma once

#ifdef _WIN32
#include "system/windows.hpp"
#else
#include "system/linux.hpp"
#endif
