#!/usr/bin/env bash
# Usage: ./dev run scripts/scale.sh [METHODS...]
# Binds a header with each number of methods, from an empty cache, and prints what it cost. Needs GNU time.
set -euo pipefail
work=$(mktemp -d)
trap 'rm -rf "$work"' EXIT
[ $# -gt 0 ] || set -- 4000 40000

echo '| Methods | CPU seconds | Largest process, MB | Jar, KB |'
echo '|---|---|---|---|'
for methods in "$@"; do
  "$(dirname "$0")/large-header.sh" "$methods" >"$work/api.hpp"
  rm -rf "$work/cache" "$work/out"
  SUNDA_CACHE=$work/cache env time -o "$work/cost" -f '%U %S %M' \
    sunda build "$work/api.hpp" --package demo -o "$work/out" >&2
  awk -v methods="$methods" -v jar="$(wc -c <"$work/out/lib/demo.jar")" \
    '{ printf "| %d | %.0f | %.0f | %.0f |\n", methods, $1 + $2, $3 / 1024, jar / 1024 }' "$work/cost"
done
