// Function-like macros take the types of what they call, or else numbers. Those that are no API stay out.
#pragma once

#include <stdint.h>
#include <stdlib.h>
#include <string.h>

typedef struct loom {
  int threads;
  int version;
} loom;
#define LOOM_VERSION 7
static inline int loom_init_(loom* l, int threads, int version) {
  l->threads = threads;
  l->version = version;
  return 0;
}
static inline int loom_build_number_(void) { return 1207; }
static inline int loom_sum_(int scale, const int* values, int count) {
  int sum = 0;
  for (int i = 0; i < count; ++i) sum += values[i];
  return sum * scale;
}
static inline loom* loom_spare(void) { return new loom{}; }
static inline void loom_scrap(loom* l) { delete l; }

#define loom_init(l, threads) loom_init_((l), (threads), LOOM_VERSION)
#define loom_init_wide(l, pairs) loom_init(l, (pairs) * 2)
#define loom_build_number() loom_build_number_()
#define loom_sum(n, numbers) loom_sum_(1, numbers, n)
#define loom_sum_scaled(...) loom_sum_(__VA_ARGS__)
#define loom_retire(l) loom_scrap(l)
#define loom_name_length(name) strlen((char*)(name))
#define loom_first_byte(data) (*(char*)(data))
#define loom_threads(l) (((loom*)(l))->threads)
#define LOOM_IS_WOOL(name) (strcmp((name), "wool") == 0)
#define LOOM_PACK(major, minor) ((uint32_t)(major) << 16 | (uint32_t)(minor))
#define LOOM_MAJOR(packed) ((int)((uint32_t)(packed) >> 16))
#define LOOM_MOST(a, b) ((a) > (b) ? (a) : (b))
#define LOOM_INCHES(cm) ((cm) / 2.5)
#define LOOM_SHARE(all, parts) ((all) / (parts))
#define LOOM_NAME() "jacquard"
#define loom_count_sum(n, numbers) (__builtin_constant_p(n) && (n) == 0 ? 0 : loom_sum_(1, numbers, n))

// The members that a macro takes show which structs it is for.
typedef struct {
  int picks;
  loom frame;
} weave_struct;
typedef weave_struct weave_t[1];
static const weave_struct plain_weave = {2, {3, 0}};
struct braid {
  int picks;
};
#define weave_is_dense(w) ((w)->picks > 10)
#define weave_set_picks(w, n) ((w)->picks = (n))
#define weave_frame(w) ((w)->frame)
#define weave_threads(w) ((w).frame.threads)

// Other names for functions, macros and variables.
#define LOOM_VERSIONED(name) name##_v2
#define loom_widen LOOM_VERSIONED(loom_widen)
static inline int loom_widen(loom* l, int more = 1) { return l->threads += more; }
static inline int loom_widen(int threads) { return 2 * threads; }
#define loom_discard loom_scrap
#define loom_start loom_init
#define loom_text_length strlen
#define loom_tension loom_tension_v2
inline int loom_tension = 4;
namespace mill {
#define loom_shifts loom_shifts_v2
inline int loom_shifts() { return loom_tension; }
}  // namespace mill

#define NO_STACK_ALIAS alloca
#define NO_MEMBER(x) ((x)->nowhere)
#define NO_ATTRIBUTE(n) __attribute__((aligned(n)))
#define NO_STATEMENT(x) \
  do {                  \
    (void)(x);          \
  } while (0)
#define NO_PASTE(a) a##1
#define NO_STRING(a) #a
#define NO_NESTED_STRING(a) NO_STRING(a)
#define NO_MARKUP(args) args
#define NO_UNUSED(x) ((void)(x))
#define NO_HINT(x) __builtin_expect(!!(x), 1)
#define NO_TRAP() __builtin_trap()
#define NO_STACK(n) alloca(n)
#define NO_ASSIGNMENT(x) ((x) |= 1)
#define NO_INCREMENT(x) ((x)++)
#define NO_SIZE(x) sizeof(x)
#define NO_ADDRESS(x) memchr(&(x), 0, 4)
#define NO_TYPE(T) ((T*)malloc(sizeof(T)))
#define NO_DECLARATION(name) int name = 0
