# Real libraries that the demo and the tests bind.
channels: [conda-forge]
dependencies:
  - leveldb=1.23
  - libsqlite=3.53.4
  - re2=2025.11.05
  - tinyxml2=11.0.0
  - yaml-cpp=0.8.0
