# Is linked into the runtime's library for Arm. It is made for that platform, with CONDA_SUBDIR=linux-aarch64.
channels: [conda-forge]
dependencies:
  - libffi=3.7.0
