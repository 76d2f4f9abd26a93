# shellcheck shell=bash
# Builds into build/stage. Sourced by ./dev, which sets $root, and $toolchain through activate_toolchain.

# The runtime has a native library for every target, so each build needs them all. `sunda` finds them here too.
link_sysroots() {
  local folder=${root:?}/build/stage/libexec/sunda/sysroots file name prefix
  mkdir -p "$folder"
  for file in "$root"/environments/sysroots/*.yml; do
    name=$(basename "$file" .yml)
    prefix=$(environment "sysroots/$name") || return
    [ "$(readlink "$folder/$name")" = "$prefix" ] || ln --symbolic --force --no-target-directory "$prefix" "$folder/$name"
  done
  prefix=$(CONDA_SUBDIR=linux-aarch64 environment libffi-arm64) || return
  [ "$(readlink "$root/build/libffi-arm64")" = "$prefix" ] ||
    ln --symbolic --force --no-target-directory "$prefix" "$root/build/libffi-arm64"
}

configure() {
  local folder=${root:?}/build/cmake
  local settings=(-DCMAKE_PREFIX_PATH="${toolchain:?}" -DCMAKE_C_COMPILER=clang -DCMAKE_CXX_COMPILER=clang++
    -DCMAKE_CXX_COMPILER_LAUNCHER="$root/scripts/cached-compile.sh")
  # A new toolchain, or a moved checkout, needs a fresh start: CMake remembers the paths.
  [ -e "$folder/build.ninja" ] && [ "$(cat "$folder/configured-for" 2>/dev/null)" = "${settings[*]}" ] && return
  rm -rf "$folder"
  # These variables are for the bindings that Sunda builds, and not for Sunda.
  env -u CFLAGS -u CXXFLAGS -u LDFLAGS cmake -S "$root" -B "$folder" -G Ninja --log-level=WARNING "${settings[@]}" &&
    echo "${settings[*]}" >"$folder/configured-for"
}

# Builds Ninja's targets, one build at a time. It leaves standard input and output to the caller's command.
build() {
  mkdir -p "$root/build"
  (flock 9 && link_sysroots && configure && ninja -C "$root/build/cmake" -j "$(nproc)" "$@") </dev/null >&2 9>"$root/build/.lock"
}

# Runs a command after a build that is silent unless it has to start from nothing, or fails.
build_then() {
  local log
  [ -e "$root/build/stage/bin/sunda" ] || say "building Sunda, which takes a few minutes the first time"
  log=$(build all 2>&1) || die "the build failed:"$'\n'"$log"
  "$@"
}
