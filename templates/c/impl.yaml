name: c
language: c
# From conda-forge: crypto (OpenSSL), sodium and gmp are there; `packages` adds others.
libraries: [sodium]
nist:
  flags: {O3: [-O3]}

schemes:
  @NAME@:
    title: @TITLE@
    security: 128
