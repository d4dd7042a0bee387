name: c
language: c
libraries: [sodium]
declassified: [is_too_large, "*_sample", "careless.c:68"]
nist:
  flags: {O2: [-O2, -DFROM_THE_FLAGS]}
schemes:
  careless: {title: Careless Ed25519, security: 128}
