#include <stack>

std::stack<int> pile();
