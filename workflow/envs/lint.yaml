# Linters that PyPI does not have from their makers.
channels: [conda-forge]
dependencies:
  - actionlint
