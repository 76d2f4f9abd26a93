# What formats and lints the Python scripts that write reference results.
channels: [conda-forge]
dependencies:
  - ruff=0.16.9
