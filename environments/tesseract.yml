# Its headers and its trained data, for the test that rebuilds its preset.
channels: [conda-forge]
dependencies:
  - tesseract=5.5.2
