# shellcheck shell=bash
# Lists the project's code. Sourced by scripts that run in the project's root.

# Prints the files whose names match an extended regular expression, each ended by a zero byte.
sources() {
  find . \( -path ./build -o -path ./.git -o -name target \) -prune -o \
    -type f -regextype posix-extended -regex "\./($1)" -printf '%P\0' | sort -z
}

cpp_sources() { sources '.*\.(cpp|hpp|c|h)'; }
