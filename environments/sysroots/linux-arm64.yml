# The C and C++ libraries that bindings for Linux on Arm are built against.
channels: [conda-forge]
dependencies:
  - libgcc-devel_linux-aarch64=15.2.0
  - libstdcxx-devel_linux-aarch64=15.2.0
  - sysroot_linux-aarch64=2.28
