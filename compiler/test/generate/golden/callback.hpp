#include <functional>

void sort(int (*compare)(int, int));
void each(const std::function<void(double)>& visit);
void logWith(int (*print)(const char*, ...));
