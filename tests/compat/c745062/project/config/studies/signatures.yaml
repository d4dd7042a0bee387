title: Our signatures

experiments:
  main:
    operations: [sign, verify]
    lead: true
    seconds: 0.3
    cases: [summed, nist-schnorr, short-schnorr]

claims:
  checksum:
    text: The checksum makes a signature a little longer
    source: Table 1
    published: 1.03
    tolerance: 0.01
    experiment: main
    numerator: [{case: summed, op: signature}]
    denominator: [{case: nist-schnorr, op: signature}]
  python:
    text: Python signs more slowly than C
    source: Table 2
    published: 5
    at_least: 1
    experiment: main
    numerator: [{case: short-schnorr, op: sign}]
    denominator: [{case: summed, op: sign}]

figures:
  own: {kind: custom, title: Our own figure, script: figures/own.R, height_mm: 50}

macros:
  OurSigning: {case: summed, op: sign}
  OurSignature: {case: summed, quantity: signature}
  OurSlowdown: {case: short-schnorr, op: verify, over: summed}
