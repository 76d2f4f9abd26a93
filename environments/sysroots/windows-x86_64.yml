# The C and C++ libraries that bindings for Windows are built against: MinGW's, on the UCRT.
channels: [conda-forge]
dependencies:
  - libgcc-devel_win-64=15.2.0
  - libstdcxx-devel_win-64=15.2.0
  - m2w64-sysroot_win-64=12.0.0.r4.gg4f2fc60ca
