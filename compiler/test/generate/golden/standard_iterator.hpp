#include <list>

std::list<int>::const_iterator first();
