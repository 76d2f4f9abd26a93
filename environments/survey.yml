# The real libraries of tests/libraries.
channels: [conda-forge]
dependencies:
  - bullet-cpp=3.25
  - eigen=3.4.0
  - gmp=6.3.0
  - jsoncpp=1.9.8
  - libarchive=3.8.9
  - libcurl=8.23.0
  - libopencv=4.13.0=headless*
  - lmdb=0.9.35
  - muparser=2.3.5
  - nlohmann_json=3.12.0
  - pugixml=1.15
  # The only package that has the headers of hnswlib.
  - r-rcpphnsw=0.7.0
  - rocksdb=10.10.1
  - spdlog=1.17.0
  - tomlplusplus=3.3.0
  - xapian-core=2.0.0
  - zstd=1.5.7
