#!/usr/bin/env bash
# Formats the C++, the Python and the Java in place. Run it through ./dev format.
set -euo pipefail
cd "$(dirname "$0")/.."
# shellcheck source=scripts/sources.sh
source scripts/sources.sh

cpp_sources | xargs -0 clang-format -i
ruff format --quiet presets bench
scripts/lint-java.sh --fix
