#!/usr/bin/env bash
# Counts the published members that the preset lacks, by cause. Run it after ./dev test tensorflow parity.
set -euo pipefail
root=$(cd "$(dirname "$0")/../../.." && pwd)
# shellcheck source=scripts/environment.sh
source "$root/scripts/environment.sh"
headers=${TENSORFLOW_ROOT:-$(environment tensorflow)}/include

words() {
  LC_ALL=C grep -rhoE --include='*.h' '\w+' "$headers"/{tensorflow,tsl,xla,google/protobuf} | awk '!seen[$0]++'
}

ops() { sed -n 's/^class \(\w*\) {/\1/p' "$headers"/tensorflow/cc/ops/*_op*.h; }

bound() { basename -s .java "$root"/build/tensorflow/src/org/bytedeco/tensorflow/{,global/}*.java; }

# A name that no header has any more was removed, unless JavaCPP made it up.
awk '
  function isRemoved(name) {
    return !(name in word) && name !~ /^(Abstract|as[A-Z]|<init>|getPointer)|(Vector|Map|Set|Pair|Put|Equals)$|_Pointer|^shift/
  }
  FILENAME == ARGV[1] { word[$0]; next }
  FILENAME == ARGV[2] { op[$0]; next }
  FILENAME == ARGV[3] { bound[$0]; next }
  {
    sub(/.*\//, "", $1); sub(/\$.*/, "", $1); sub(/[(:].*/, "", $2)
    if (isRemoved($2) || (!($1 in bound) && isRemoved($1))) count["removed from TensorFlow or protobuf"]++
    else if (!($1 in bound)) count["in classes that are not bound"]++
    else if ($1 in op) count["in op classes"]++
    else count["in other classes"]++
  }
  END { for (cause in count) print count[cause], cause }
' <(words) <(ops) <(bound) "$root/build/maven/tensorflow-missing.txt" | sort -rn
