# An older JDK that programs are tested on.
channels: [conda-forge]
dependencies:
  - openjdk=21.0.10
