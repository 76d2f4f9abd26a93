#pragma once

namespace port {
struct Crate {
  int weigh() const { return 1; }
  int lost();
  int mislaid();
};

template <int N>
int twice() {
  return N + N;
}

// Markup in a default argument, and so in the report.
inline int label(const char* text = "</script><!--<script><img src=x> @data@") { return *text; }
}  // namespace port

inline int tide() { return 2; }

// More than one page of declarations.
#define TEN(p) p##0, p##1, p##2, p##3, p##4, p##5, p##6, p##7, p##8, p##9
namespace yard {
extern int TEN(a), TEN(b), TEN(c), TEN(d), TEN(e), TEN(f), TEN(g), TEN(h), TEN(i), TEN(k), TEN(l);
}
#undef TEN
