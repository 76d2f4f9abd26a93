#!/usr/bin/env bash
# Usage, from the project's root: tidy.sh CACHE_FOLDER FILE
# Runs clang-tidy on a file, unless it has passed before with the same text, headers and settings.
set -euo pipefail
cache=$1 file=$2
flags=(-x c++ -std=c++20 -Icompiler -Iruntime/include -Iruntime/native)
jni=(-isystem "$JAVA_HOME/include" -isystem "$JAVA_HOME/include/linux")

# The runtime's code for another platform is checked against that platform's headers.
cross=()
sysroots=build/stage/libexec/sunda/sysroots
case $file in
  runtime/*/windows/*)
    gcc=("$sysroots"/windows-x86_64/lib/gcc/*/*)
    cross=(--no-default-config --target=x86_64-w64-mingw32 -nostdinc++
      "--sysroot=$sysroots/windows-x86_64/x86_64-w64-mingw32/sysroot/usr"
      -isystem "${gcc[0]}/include/c++" -isystem "${gcc[0]}/include/c++/x86_64-w64-mingw32")
    ;;
  runtime/*arm64/*)
    gcc=("$sysroots"/linux-arm64/lib/gcc/*/*)
    cross=(--no-default-config --target=aarch64-conda-linux-gnu "--gcc-install-dir=${gcc[0]}"
      "--sysroot=$sysroots/linux-arm64/aarch64-conda-linux-gnu/sysroot")
    ;;
esac

case $file in
  compiler/*)
    arguments=(-p build/cmake "$file")
    command=$(grep -F -- "$file" build/cmake/compile_commands.json | grep '"command":' || true)
    ;;
  *) arguments=("$file" -- "${flags[@]}" "${jni[@]}" "${cross[@]}") command='' ;;
esac

# The toolchain's path stands for its headers, which are pinned, so only the project's own are listed.
key=$(
  {
    command -v clang-tidy
    echo "${command//"$PWD"/}"
    clang++ --no-default-config -nostdinc -w -MM -MG "${flags[@]}" "$file" | tr -s ' \\\n' '\n' |
      grep -E '^(compiler|runtime)/' | xargs cat .clang-tidy "$0" scripts/tidy_scope.cpp
  } | sha256sum | cut -c1-32
)
[ -e "$cache/$key" ] && exit

silent_unless_failing() {
  local report
  report=$("$@" 2>&1) && return
  printf '%s\n' "$report" >&2
  exit 1
}

# clang-tidy reads the plugin and the file's precompiled header, which may be missing or stale.
targets=(tidy_scope)
if [[ $command =~ /([a-z]+_pch)\.dir/ ]]; then targets+=("${BASH_REMATCH[1]}"); fi
silent_unless_failing flock build/.lock ninja -C build/cmake "${targets[@]}"
silent_unless_failing clang-tidy --quiet --load build/cmake/compiler/libtidy_scope.so "${arguments[@]}"
mkdir -p "$cache"
touch "$cache/$key"
