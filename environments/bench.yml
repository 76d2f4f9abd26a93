# What ./dev bench measures beside Sunda, and what it runs and draws with.
channels: [conda-forge]
dependencies:
  - benchmark=1.9.5
  - matplotlib-base=3.11.2
  - python=3.13
  - swig=4.5.1
