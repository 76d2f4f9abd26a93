# Real libraries that the demo and the tests bind.
channels: [conda-forge]
dependencies:
  - libsqlite=3.53.4
  - tinyxml2=11.0.0
