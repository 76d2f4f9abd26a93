# A real library that the tests bind for Windows, and the DLLs that C++ from MinGW needs.
channels: [conda-forge]
platforms: [win-64]
dependencies:
  - libsqlite=3.53.4
  - libstdcxx=15.2.0
  - libwinpthread=12.0.0.r4.gg4f2fc60ca
