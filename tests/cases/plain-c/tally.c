#include "tally.h"

#include <stdlib.h>

struct tally {
  int count;
  tally_range range;
};

tally_status tally_new(tally** out) {
  *out = calloc(1, sizeof(tally));
  return TALLY_OK;
}

tally_status tally_add(tally* t, int value) {
  if (t->count == TALLY_MAX) return TALLY_FULL;
  if (t->count == 0 || value < t->range.low) t->range.low = value;
  if (t->count++ == 0 || value > t->range.high) t->range.high = value;
  return TALLY_OK;
}

tally_range tally_span(const tally* restrict t) { return t->range; }

void tally_free(tally* t) { free(t); }
