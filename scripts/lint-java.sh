#!/usr/bin/env bash
# Checks the format and style of the Java sources; --fix reformats them first. Use through ./dev run.
set -euo pipefail
cd "$(dirname "${BASH_SOURCE[0]}")/.."

case ${1:-} in
  '') mode=(--dry-run --set-exit-if-changed) ;;
  --fix) mode=(--replace) ;;
  *) echo "Usage: scripts/lint-java.sh [--fix]" >&2 && exit 2 ;;
esac

# conda-forge's launcher finds its jar through this.
CONDA_PREFIX=$(dirname "$(dirname "$(command -v google-java-format)")")
export CONDA_PREFIX

if ! git ls-files -z '*.java' ':!:**/golden/**' | xargs -0 google-java-format "${mode[@]}"; then
  echo "To reformat the files above: ./dev run scripts/lint-java.sh --fix" >&2
  exit 1
fi
mvn --batch-mode --quiet checkstyle:check
