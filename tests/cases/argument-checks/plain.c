#include <string.h>

void fillBlock(char* b, int k) { memset(b, 1, 4 * k); }
