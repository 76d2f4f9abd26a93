# shellcheck shell=bash
# Lists the project's code. Sourced by scripts that run in the project's root.

# Prints the files whose names match an extended regular expression, each ended by a zero byte.
# It leaves out Maven's output, and golden files but not the headers that they are made from.
sources() {
  find . \( -path ./build -o -path ./.git -o -name target ! -path './compiler/*' \) -prune -o \
    -type f \( ! -path '*/golden/*' -o -name '*.hpp' \) \
    -regextype posix-extended -regex "\./($1)" -printf '%P\0' | sort -z
}

cpp_sources() { sources '.*\.(cpp|hpp|c|h)'; }
