#!/usr/bin/env bash
# Builds Sunda into a conda package's $PREFIX. Run by rattler-build, in a copy of the checkout.
set -euo pipefail

# The runtime is built for every target. Their sysroots cannot be requirements, since libffi's is another platform's.
root=$PWD SUNDA_CACHE=$PWD/build/cache
# shellcheck source=scripts/environment.sh
source scripts/environment.sh
# shellcheck source=scripts/build.sh
source scripts/build.sh
link_sysroots

cmake -S . -B build/cmake -G Ninja -DCMAKE_PREFIX_PATH="${PREFIX:?}" -DCMAKE_C_COMPILER=clang -DCMAKE_CXX_COMPILER=clang++
cmake --build build/cmake --parallel "$CPU_COUNT"
rm -r build/stage/libexec/sunda/sysroots
cp --recursive build/stage/{bin,libexec,share} "$PREFIX"

# Sunda looks for its toolchain here. In a package, that is the environment itself.
mkdir "$PREFIX/libexec/sunda/toolchain"
ln --symbolic ../../../{bin,lib,x86_64-conda-linux-gnu} "$PREFIX/libexec/sunda/toolchain"
