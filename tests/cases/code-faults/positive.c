#include <assert.h>

int positive(int value) {
  assert(value > 0);
  return 100 / (value - 1);
}
