#!/usr/bin/env bash
# Usage: ./dev run scripts/scale.sh [METHODS...]
# Binds a header with each number of methods, from an empty cache, and prints what it cost. Needs GNU time.
set -euo pipefail
work=$(mktemp -d)
trap 'rm -rf "$work"' EXIT
[ $# -gt 0 ] || set -- 4000 40000

# Three quarters of the methods are in classes of 15, which derive from and mention each other. The rest are free.
header() {
  echo '#include <string>'
  for ((i = 0; i < $1 / 20; i++)); do
    local base='' other=C$((i / 2))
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
}

echo '| Methods | CPU seconds | Largest process, MB | Jar, KB |'
echo '|---|---|---|---|'
for methods in "$@"; do
  header "$methods" >"$work/api.hpp"
  rm -rf "$work/cache" "$work/out"
  SUNDA_CACHE=$work/cache env time -o "$work/cost" -f '%U %S %M' \
    sunda build "$work/api.hpp" --package demo -o "$work/out" >&2
  awk -v methods="$methods" -v jar="$(wc -c <"$work/out/lib/demo.jar")" \
    '{ printf "| %d | %.0f | %.0f | %.0f |\n", methods, $1 + $2, $3 / 1024, jar / 1024 }' "$work/cost"
done
