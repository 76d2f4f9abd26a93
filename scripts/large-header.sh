#!/usr/bin/env bash
# Usage: scripts/large-header.sh METHODS
# Prints a header with so many methods.
# Three quarters of the methods are in classes of 15, which derive from and mention each other. The rest are free.
set -euo pipefail

echo '#include <string>'
for ((i = 0; i < $1 / 20; i++)); do
  base='' other=C$((i / 2))
  ((i % 4 == 0)) || base=": C$((i - 1))"
  echo "struct C$i $base { int n$i = $i;"
  for j in a b c; do
    cat <<END
  /// Adds to the number.
  int add$i$j(int x) { return n$i += x; }
  double scale$i$j(double x, float y) const { return n$i * x + y; }
  bool same$i$j(const $other& other) const { return n$i == other.n$((i / 2)); }
  long count$i$j(const std::string& text) const { return n$i + text.size(); }
  $other* find$i$j($other* other) const { return n$i > 0 ? other : nullptr; }
END
  done
  echo '};'
  for j in a b c d; do echo "inline int get$i$j(const C$i& c, int x) { return c.n$i + x; }"; done
  echo "inline int weigh(const C$i& c) { return c.n$i; }"
done
