#include <map>

std::map<int, double> prices();
