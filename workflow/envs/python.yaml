# Runs Python drivers.
channels: [conda-forge]
dependencies:
  - python=3.12
