# Counts instructions.
channels: [conda-forge]
dependencies:
  - valgrind
