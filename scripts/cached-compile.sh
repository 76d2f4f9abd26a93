#!/usr/bin/env bash
# Usage: cached-compile.sh COMPILER ARGUMENT...
# Compiles through ccache, so that checkouts share objects. CMake runs it for each file.
set -euo pipefail
[[ " $* " == *" -emit-pch "* ]] || CCACHE_PCH_EXTSUM=1 exec ccache "$@"

# A precompiled header holds absolute paths, so each checkout makes its own. In its place ccache reads NAME.sum,
# a hash of the files that went into it.
previous=''
for argument; do
  case $previous in
    -o) output=$argument ;;
    -MF) dependencies=$argument ;;
  esac
  previous=$argument
done
"$@"
sed '1s/^[^:]*://; s/\\$//' "$dependencies" | xargs cat | sha256sum >"$output.sum"
