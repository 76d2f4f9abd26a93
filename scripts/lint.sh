#!/usr/bin/env bash
# Runs every linter, and fails if any does. Run it through ./dev lint, which names the folder for clang-tidy's results.
set -uo pipefail
cd "$(dirname "$0")/.." || exit
# shellcheck source=scripts/sources.sh
source scripts/sources.sh

failed=()
check() {
  echo "lint: $1" >&2
  "${@:2}" || failed+=("$1")
}

check clang-format xargs -0 clang-format --dry-run --Werror < <(cpp_sources)
check shellcheck xargs -0 shellcheck < <(sources 'dev|\.ci/run|.*\.sh')
check "ruff format" ruff format --check --quiet presets bench
check ruff ruff check --quiet presets bench
check mypy mypy --strict --follow-imports=silent --cache-dir build/mypy --no-error-summary bench/driver/rebuilds.py
check Java scripts/lint-java.sh
check clang-tidy xargs -0 -n 1 -P "$(nproc)" scripts/tidy.sh "$1" < <(sources 'compiler/.*\.cpp|runtime/.*\.(cpp|hpp)')

if [ ${#failed[@]} -gt 0 ]; then
  echo "lint: failed: ${failed[*]}. ./dev format mends the formatting." >&2
  exit 1
fi
