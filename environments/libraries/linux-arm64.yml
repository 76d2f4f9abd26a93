# Real libraries that the tests bind for Linux on Arm.
channels: [conda-forge]
platforms: [linux-aarch64]
dependencies:
  - libsqlite=3.53.4
  - re2=2025.11.05
  - yaml-cpp=0.8.0
