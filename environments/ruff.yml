# What formats, lints and type-checks Python.
channels: [conda-forge]
dependencies:
  - mypy=1.19.1
  - ruff=0.16.9
