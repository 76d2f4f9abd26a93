# More real libraries, in other styles, for the table in docs/libraries.md.
channels: [conda-forge]
dependencies:
  - jq=1.8.1
  - jsoncpp=1.9.8
  - muparser=2.3.5
  - nlohmann_json=3.12.0
  - poco=1.15.1
  - pugixml=1.15
  - xapian-core=2.0.0
