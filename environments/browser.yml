# What the test of report.html opens it in.
channels: [conda-forge]
dependencies:
  - alsa-lib=1.2.16.1
  - dbus=1.16.2
  - firefox=157.0
  - gtk3=3.24.52
