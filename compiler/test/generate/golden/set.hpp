#include <set>

std::multiset<int> marks();
