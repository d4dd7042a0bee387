# Times whole processes, and runs workers side by side.
channels: [conda-forge]
dependencies:
  - hyperfine
  - parallel
