# The emulator that runs programs for Linux on Arm.
channels: [conda-forge]
dependencies:
  - qemu-execve-aarch64=10.2.2
