# What the PyTorch preset binds, unless TORCH_ROOT names another libtorch.
channels: [conda-forge]
dependencies:
  - libtorch=2.10.0=cpu_generic*
