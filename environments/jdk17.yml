# An older JDK that programs are tested on.
channels: [conda-forge]
dependencies:
  - openjdk=17.0.18
