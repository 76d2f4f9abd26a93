# What the TensorFlow preset binds, unless TENSORFLOW_ROOT names another installation.
channels: [conda-forge]
dependencies:
  - libtensorflow=2.19.1=cpu*
  - libtensorflow_cc=2.19.1=cpu*
