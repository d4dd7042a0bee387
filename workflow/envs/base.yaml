# The root of every image: a C library and a shell.
channels: [conda-forge]
dependencies:
  - sysroot_linux-64=2.39
  - bash
  - coreutils
