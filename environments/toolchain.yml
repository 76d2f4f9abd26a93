# What builds, lints and runs Sunda.
channels: [conda-forge]
dependencies:
  - ccache=4.13.6
  - clang-tools=22.1.0
  - clangdev=22.1.0
  - clangxx=22.1.0
  - cli11=2.6.2
  - cmake=4.3.3
  - compiler-rt=22.1.0
  - fmt=12.1.0
  - google-java-format=1.35.0
  - gtest=1.17.0
  - libgcc-devel_linux-64=15.2.0
  - libstdcxx-devel_linux-64=15.2.0
  - libzip=1.12.1
  - lld=22.1.0
  - llvm-openmp=22.1.0
  - llvmdev=22.1.0
  - maven=3.9.16
  - ninja=1.13.2
  - openjdk=25.0.2
  - patchelf=0.19.2
  - pkgconf=2.5.1
  - shellcheck=0.11.0
  - sysroot_linux-64=2.28
  - tomlplusplus=3.3.0
