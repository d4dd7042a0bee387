# Compiles the C drivers. No image holds it.
channels: [conda-forge]
dependencies:
  - c-compiler
