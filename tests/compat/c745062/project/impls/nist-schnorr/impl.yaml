name: c
language: c
libraries: [sodium]
nist:
  flags: {O3: [-O3]}

schemes:
  nist-schnorr:
    title: Schnorr over ristretto255
    security: 128
