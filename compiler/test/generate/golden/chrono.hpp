#include <chrono>

std::chrono::milliseconds delay(const std::chrono::seconds& limit);
std::chrono::system_clock::time_point now();
std::chrono::duration<int, std::ratio<86400>> voyage();
