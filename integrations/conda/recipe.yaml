# For rattler-build: see docs/installing.md. The versions are those of CMakeLists.txt and environments/toolchain.yml.
package:
  name: sunda
  version: 0.1.0

source:
  path: ../..

build:
  number: 0
  script: build.sh
  skip: not (linux and x86_64)
  # The programs find the toolchain by a relative path, so the one that they were built with is never read.
  prefix_detection:
    ignore_binary_files: true

requirements:
  build:
    - cmake 4.3.3.*
    - micromamba
    - ninja 1.13.2.*
  # Sunda is built by the same Clang and JDK that it runs.
  host:
    - clangdev 22.1.0.*
    - clangxx 22.1.0.*
    - cli11 2.6.2.*
    - fmt 12.1.0.*
    - gtest 1.17.0.*
    - libffi 3.7.0.*
    - libgcc-devel_linux-64 15.2.0.*
    - libstdcxx-devel_linux-64 15.2.0.*
    - libzip 1.12.1.*
    - lld 22.1.0.*
    - llvmdev 22.1.0.*
    - openjdk 25.0.2.*
    - sysroot_linux-64 2.28.*
    - tomlplusplus 3.3.0.*
  run:
    - clangxx 22.1.0.*
    - libclang-cpp22.1 22.1.0.*
    - libgcc-devel_linux-64 15.2.0.*
    - libllvm22 22.1.0.*
    - libstdcxx >=15.2.0
    - libstdcxx-devel_linux-64 15.2.0.*
    - lld 22.1.0.*
    - openjdk 25.*
    - patchelf >=0.19
    - pkgconf
    - sysroot_linux-64 2.28.*
  ignore_run_exports:
    from_package: [cli11, gtest, libffi, tomlplusplus]

tests:
  - script:
      - echo 'inline int answer() { return 42; }' >api.hpp
      - echo 'void main() { IO.println(demo.global.demo.answer()); }' >Main.java
      - sunda build api.hpp --package demo -o out
      - test "$(java --enable-native-access=ALL-UNNAMED -cp 'out/lib/*' Main.java)" = 42

about:
  summary: Compiles C++ headers into Java bindings
  license: Apache-2.0
  license_file: LICENSE
