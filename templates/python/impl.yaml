name: python
language: python
module: scheme
# packages: [numpy, "pip:galois"]

schemes:
  @NAME@:
    title: @TITLE@
    security: 112
