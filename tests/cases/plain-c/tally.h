/* A C header with no extern "C", whose functions a C compiler builds. */
#ifndef TALLY_H
#define TALLY_H
#include <stddef.h>
#define TALLY_MAX 4
typedef enum { TALLY_OK, TALLY_FULL = -1 } tally_status;
enum { TALLY_STEP = 3 };
typedef struct {
  int low, high;
} tally_range;
typedef struct tally tally;
tally_status tally_new(tally** out);
tally_status tally_add(tally* t, int value);
tally_range tally_span(const tally* restrict t);
void tally_free(tally* t);
int tally_missing(void);
static inline int tally_width(const tally* t) { return tally_span(t).high - tally_span(t).low; }
#endif
