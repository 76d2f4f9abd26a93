# The Python that ./dev test slow compares the PyTorch preset with. It compiles a .pt2 with gxx.
channels: [conda-forge]
dependencies:
  - python=3.13
  - pytorch=2.10.0=cpu_generic*
  - numpy=2.5.4
  - safetensors=0.7.0
  - transformers=5.9.0
  - gxx=14.4.0
